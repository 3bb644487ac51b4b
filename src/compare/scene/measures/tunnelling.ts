/**
 * Bodies that passed through something. Of each two that come near, the probes of the smaller are followed against the
 * shape of the larger. Two that were found clear by some distance are left alone until they have moved that far.
 */
import { MAX_MAGNITUDE } from '../../../core/checks.js';
import { toLocal, toWorld } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, Pose } from '../../../physics/body.js';
import type { Joint } from '../../../physics/joint.js';
import { holdsMesh } from '../../../physics/shape-checks.js';
import type { Shape } from '../../../physics/shape.js';
import type { Passage } from '../report.js';
import { bodyGeometry } from './body-geometry.js';
import type { BodyGeometry } from './body-geometry.js';
import { Crossing, relativePose } from './crossing.js';
import type { Path } from './crossing.js';
import type { Obstacles } from './obstacles.js';
import type { ObservedRun } from './observed-run.js';
import { probesOf } from './probes.js';
import type { Probe } from './probes.js';
import { SweptBounds } from './swept-bounds.js';

/** A body, and its move in the last step. */
interface Mover {
  readonly index: number;
  readonly body: Body;
  readonly shape: Shape;
  readonly geometry: BodyGeometry;
  readonly holdsMesh: boolean;
  /** How far it reaches from the middle of its bounds, in metres. */
  readonly reach: number;
  probes?: readonly Probe[];
  /** Before and after. A ball's have no turn, which would change nothing of its surface. */
  poses: readonly [Pose, Pose];
  /** Of the middle of its bounds. */
  shift: Vec3;
  turn: number;
  /** The most that any point of it has moved in all the steps so far. */
  travelled: number;
}

interface OpenCrossing {
  readonly crossing: Crossing;
  readonly own: number;
  readonly other: number;
  readonly probe: Probe;
  crushed?: boolean;
}

/** Of those that were found clear, for each body of the scene. */
const PAIRS_KEPT = 32;

export class TunnellingWatch {
  /** The first passage of each body. */
  readonly found = new Map<number, Passage>();
  private readonly movers: Mover[] = [];
  private readonly bounds: SweptBounds;
  /** For two bodies that are near: the sum of their `travelled` up to which no probe can touch. */
  private readonly clearUntil = new Map<number, number>();
  private readonly open = new Map<string, OpenCrossing>();
  private readonly hasKinematic: boolean;
  private joints: readonly Joint[] = [];
  private passing = new Set<number>();

  constructor(
    private readonly observed: ObservedRun,
    private readonly obstacles: Obstacles,
  ) {
    this.hasKinematic = observed.moving.length > observed.dynamic.length;
    this.bounds = new SweptBounds(observed.states.length);
    for (const index of observed.states.keys()) this.move(index);
  }

  observe(): void {
    const { observed, movers, open, found } = this;
    const moved = observed.moving.filter((index) => this.move(index));
    if (moved.length === 0 && open.size === 0) return;
    this.readJoints();
    // Pairs that have parted are forgotten, all at once.
    if (this.clearUntil.size > PAIRS_KEPT * movers.length) this.clearUntil.clear();
    this.bounds.forEachPair((i, j) => this.examine(movers[i], movers[j]));
    for (const [key, each] of open) {
      const { crossing, own, other, probe } = each;
      const outcome = crossing.follow(this.pathOf(probe, movers[own], movers[other]), observed.time);
      if (outcome !== 'open') open.delete(key);
      const [body, through] = movers[own].body.motion === 'dynamic' ? [own, other] : [other, own];
      const crushed = (each.crushed ||= this.isCrushed(movers[body].body));
      if (outcome === 'passed' && !found.has(body))
        found.set(body, { time: crossing.time, body: observed.body(body), through: observed.body(through), crushed });
    }
  }

  private isCrushed(body: Body): boolean {
    if (!this.hasKinematic) return false;
    const pushes = this.observed.contacts.flatMap(({ a, b, normal, impulse }) => {
      if (impulse === 0 || (a !== body && b !== body)) return [];
      const { motion } = a === body ? b : a;
      return motion === 'dynamic' ? [] : [{ motion, normal: a === body ? normal : vec3.negate(normal) }];
    });
    return pushes.some(
      ({ motion, normal }) => motion === 'kinematic' && pushes.some((other) => vec3.dot(normal, other.normal) < 0),
    );
  }

  /** Says whether it has moved. */
  private move(index: number): boolean {
    const { run, states, previous } = this.observed;
    const body = run.bodies[index];
    const known = this.movers.at(index);
    if (known?.shape === body.shape && states[index] === previous[index] && known.poses[0] === known.poses[1])
      return false;
    const mover = (this.movers[index] = known?.shape === body.shape ? known : createMover(index, body, known));
    const { position, rotation } = states[index];
    const now = mover.shape.type === 'sphere' ? { position, rotation: quat.IDENTITY } : states[index];
    const isLost = !(vec3.length(position) < MAX_MAGNITUDE / 8 && Number.isFinite(rotation[3]));
    const before = known?.poses[1] ?? now;
    const after = isLost || states[index] === previous[index] ? before : now;
    const middle = vec3.lerp(mover.geometry.min, mover.geometry.max, 0.5);
    mover.poses = [before, after];
    mover.shift = vec3.sub(toWorld(after, middle), toWorld(before, middle));
    mover.turn = turnBetween(before.rotation, after.rotation);
    const bulge = (mover.reach + vec3.length(middle)) * Math.min(2, (mover.turn * mover.turn) / 8);
    mover.travelled += vec3.length(mover.shift) + mover.turn * mover.reach;
    this.bounds.set(index, mover.geometry, mover.poses, bulge);
    return true;
  }

  private readJoints(): void {
    const { run } = this.observed;
    if (this.joints === run.world.joints) return;
    this.joints = run.world.joints;
    const keyOf = ({ a, b }: Joint): number => (b ? this.keyOf(run.indexOf(a), run.indexOf(b)) : -1);
    this.passing = new Set(this.joints.filter(({ enabled, collide }) => enabled && !collide).map(keyOf));
  }

  private keyOf(i: number, j: number): number {
    return Math.min(i, j) * this.movers.length + Math.max(i, j);
  }

  private examine(a: Mover, b: Mover): void {
    const key = this.keyOf(a.index, b.index);
    const travelled = a.travelled + b.travelled;
    if (travelled < (this.clearUntil.get(key) ?? 0) || travelOf(a, b) === 0 || this.passing.has(key)) return;
    if (a.body.motion !== 'dynamic' && b.body.motion !== 'dynamic') return;
    const [small, large] = a.geometry.radius < b.geometry.radius ? [a, b] : [b, a];
    // The points that stand for a mesh may miss what is thin.
    const clearance = Math.min(this.probe(small, large), small.holdsMesh ? this.probe(large, small) : Infinity);
    this.clearUntil.set(key, travelled + clearance);
  }

  /** Looks for crossings of the probes of `own`, and gives the least distance that they have left. */
  private probe(own: Mover, other: Mover): number {
    const { min, max } = other.geometry;
    const travel = travelOf(own, other);
    let clearance = Infinity;
    (own.probes ??= probesOf(own.body)).forEach((probe, place) => {
      const center = toLocal(other.poses[1], toWorld(own.poses[1], probe.position));
      const inBounds = center.map((value, i) => clamp(value, min[i], max[i]));
      const fromMiddle = vec3.distance(center, vec3.lerp(min, max, 0.5)) - other.reach;
      let gap = Math.max(vec3.distance(center, vec3.read(inBounds, 0)), fromMiddle) - probe.reach;
      if (gap <= travel) {
        const path = this.pathOf(probe, own, other);
        const reach = travel + own.geometry.radius;
        gap = path.obstacle.nearest(probe, path.poseAt(1), reach)?.distance ?? reach;
        const name = `${own.index} ${other.index} ${place}`;
        const crossing = gap <= travel && !this.open.has(name) && Crossing.find(path, this.observed.time);
        if (crossing) this.open.set(name, { crossing, own: own.index, other: other.index, probe });
      }
      clearance = Math.min(clearance, gap);
    });
    return clearance;
  }

  private pathOf(probe: Probe, own: Mover, other: Mover): Path {
    return {
      probe,
      obstacle: this.obstacles.of(other.body),
      poseAt: relativePose(probe, own.poses, other.poses),
      travel: travelOf(own, other),
      turn: own.turn + other.turn,
    };
  }
}

function createMover(index: number, body: Body, earlier?: Mover): Mover {
  const { shape } = body;
  const geometry = bodyGeometry(body);
  const reach = shape.type === 'sphere' ? shape.radius : vec3.distance(geometry.min, geometry.max) / 2;
  // With another shape, no distance that was measured holds.
  const travelled = earlier ? earlier.travelled + 2 * (reach + earlier.reach) : 0;
  const rest = { poses: [body, body] as const, shift: vec3.ZERO, turn: 0 };
  return { index, body, shape, geometry, holdsMesh: holdsMesh(shape), reach, travelled, ...rest };
}

/** In radians, a little over the angle, and much cheaper: the chord between two quaternions is 2 sin(θ / 4). */
function turnBetween(a: Quat, b: Quat): number {
  const sign = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0 ? -1 : 1;
  const squared = a.reduce((sum, value, i) => sum + (value - sign * b[i]) * (value - sign * b[i]), 0);
  return 2 * Math.sqrt(squared) * (1 + squared / 18);
}

/** The most that the two can have drawn together in the step. */
function travelOf(a: Mover, b: Mover): number {
  return vec3.distance(a.shift, b.shift) + a.turn * a.reach + b.turn * b.reach;
}
