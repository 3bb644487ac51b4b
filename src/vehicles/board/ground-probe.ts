/** Rays that see ground, and look through loose props and other boards. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BoardBody, Ground, GroundHit, RayWorld } from './board-world.js';

/** A dynamic body of over this many times the board's mass is ground, however narrow. */
const HEAVY_RATIO = 10;
/** How many loose props one ray looks through. */
const MAX_PROPS = 4;
/** In metres. A ray resumes this far inside a prop, which is more than single precision blurs its face by. */
const PROP_DEPTH = 0.005;
/**
 * In metres, in the board's frame: where a ray tries again after falling down a joint. It lies along no likely joint.
 */
const JOINT_OFFSET: Vec3 = [0.031, 0, 0.047];
/** A face is measured by rays this many hull widths apart. It must stop this many in a row one way, and the other. */
const SAMPLE_SPACING = 0.25;
const [NARROW_SAMPLES, LONG_SAMPLES] = [4, 7];
/** How far a face may be out of flat, over the distance from where it was hit. A plank bridge sags by less. */
const FLATNESS = 0.3;
/** In rad/s. A loose body that turns faster has been knocked flying. */
const TUMBLING = 3;

/** Whether a board of this mass can push the body about. */
export function isLoose(body: Ground, mass: number): boolean {
  return body.motion === 'dynamic' && body.mass <= HEAVY_RATIO * mass;
}

function isTumbling(body: Ground): boolean {
  return vec3.length(body.angularVelocity) > TUMBLING;
}

const hulls = new WeakSet<Ground>();

/** No board rides on a body that another board drives. */
export function markAsHull(body: Ground): void {
  hulls.add(body);
}

/** It serves one step. */
export class GroundProbe {
  /** The ids of the light dynamic bodies that were found wide enough to stand on. */
  readonly platforms: number[] = [];
  private readonly props: number[] = [];

  /** `known` is the last step's `platforms`, which need not be measured again. */
  constructor(
    private readonly world: RayWorld,
    private readonly board: BoardBody,
    private readonly hullSize: Vec3,
    private readonly known: readonly number[],
  ) {}

  cast(origin: Vec3, direction: Vec3, length: number): GroundHit | null {
    let travelled = 0;
    let ignore: Ground = this.board;
    for (let props = 0; props <= MAX_PROPS && travelled < length; props++) {
      const from = vec3.addScaled(origin, direction, travelled);
      const hit = this.world.raycast(from, direction, length - travelled, { ignore, mask: this.board.mask });
      if (!hit) return null;
      if (this.isGround(hit)) return travelled === 0 ? hit : { ...hit, distance: travelled + hit.distance };
      travelled += hit.distance + PROP_DEPTH;
      ignore = hit.body;
    }
    return null;
  }

  /**
   * `cast`, for a ray that should meet the ground within `expected` metres. One that goes further may have passed down
   * the joint between two tiles, so it is cast again from a little to one side.
   */
  castAcrossJoints(origin: Vec3, direction: Vec3, length: number, expected: number): GroundHit | null {
    const hit = this.cast(origin, direction, length);
    if (hit && hit.distance <= expected) return hit;
    const aside = vec3.add(origin, quat.rotate(this.board.rotation, JOINT_OFFSET));
    const second = this.cast(aside, direction, length);
    const gain = (hit?.distance ?? Infinity) - (second?.distance ?? Infinity);
    if (!second || !(gain > 2 * vec3.length(JOINT_OFFSET))) return hit;
    // A joint has ground on both sides. An edge has not.
    const third = this.cast(vec3.lerp(aside, origin, 2), direction, Math.min(length, second.distance + gain / 2));
    return third ? second : hit;
  }

  private isGround(hit: GroundHit): boolean {
    const { body } = hit;
    if (body.motion !== 'dynamic') return true;
    if (hulls.has(body) || this.props.includes(body.id)) return false;
    if (this.platforms.includes(body.id) || !isLoose(body, this.board.mass)) return true;
    const known = this.known.includes(body.id);
    if (!known && (!this.isUnderHull(hit) || isTumbling(body))) return false;
    const wide = known || this.isWide(hit);
    (wide ? this.platforms : this.props).push(body.id);
    return wide;
  }

  /** A loose body that stands higher is rammed. Taken for ground, it would be a ramp into the sky. */
  private isUnderHull({ point }: GroundHit): boolean {
    const { position, rotation } = this.board;
    return quat.unrotate(rotation, vec3.sub(point, position))[1] < -this.hullSize[1];
  }

  /** Whether the hit face, with its neighbours if it is one plank of many, is about as large as the hull. */
  private isWide(hit: GroundHit): boolean {
    const side = vec3.reject(quat.rotate(this.board.rotation, vec3.X), hit.normal);
    const across = vec3.normalize(side, vec3.perpendicular(hit.normal));
    const first = this.measure(hit, across, LONG_SAMPLES);
    if (first < NARROW_SAMPLES) return false;
    const needed = first < LONG_SAMPLES ? LONG_SAMPLES : NARROW_SAMPLES;
    return this.measure(hit, vec3.cross(across, hit.normal), needed) >= needed;
  }

  /**
   * Counts the rays along a line that stop on dynamic bodies level with the hit. One at a time may fall between planks.
   */
  private measure({ point, normal }: GroundHit, axis: Vec3, enough: number): number {
    const filter = { ignore: this.board, mask: this.board.mask };
    let count = 1;
    for (const sign of [1, -1]) {
      for (let i = 1, misses = 0; misses < 2 && count < enough; i++) {
        const distance = i * SAMPLE_SPACING * this.hullSize[0];
        const slack = FLATNESS * distance;
        const origin = vec3.addScaled(vec3.addScaled(point, axis, sign * distance), normal, slack);
        const body = this.world.raycast(origin, vec3.negate(normal), 2 * slack, filter)?.body;
        const level = body?.motion === 'dynamic' && !hulls.has(body) && !isTumbling(body);
        misses = level ? 0 : misses + 1;
        if (level) count++;
      }
    }
    return count;
  }
}
