/** Tries colliders out: balls rain on them, or they fall. Every solver in use gets the same bodies at the same steps. */
import type { PlacedShape } from '../../colliders/collider.js';
import { objectionToMoving } from '../../colliders/movable.js';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import type { CompoundChild, Shape } from '../../physics/shape.js';
import type { BodyOptions, World } from '../../physics/world.js';
import type { Extent } from './extent.js';

export type DropKind = 'rain' | 'drop';

/** A model on the bench, which is measured in the view's metres. */
export interface DropModel {
  /** About the model's middle. */
  readonly parts: readonly CompoundChild[];
  /** Where its middle is. */
  readonly place: Vec3;
}

export interface DropSetup {
  readonly kind: DropKind;
  readonly models: readonly DropModel[];
  /** Of one model, about its middle. The floor touches its foot. */
  readonly extent: Extent;
}

const BALLS = 60;
/** In seconds. */
const BALL_INTERVAL = 0.08;
/** As shares of the model's longest half-side. */
const [BALL_RADIUS, FALL_HEIGHT, FLOOR_REACH] = [0.06, 0.7, 30];
/** In radians: a dropped model is tipped this far, so that it lands on a corner and tumbles. */
const TIP = 0.45;
/** In kilograms. Given outright, as a flat collider has next to no volume. */
const MODEL_MASS = 100;
const SEED = 6;

function resized(shape: PlacedShape['shape'], factor: number, place: (point: Vec3) => Vec3): Shape {
  const moved = (flat: ArrayLike<number>): number[] =>
    Array.from({ length: flat.length / 3 }, (_, i) => place(vec3.read(flat, 3 * i))).flat();
  switch (shape.type) {
    case 'box':
      return { type: 'box', halfExtents: vec3.scale(shape.halfExtents, factor) };
    case 'sphere':
      return { type: 'sphere', radius: shape.radius * factor };
    case 'capsule':
    case 'cylinder':
      return { type: shape.type, radius: shape.radius * factor, halfHeight: shape.halfHeight * factor };
    case 'hull':
      return { type: 'hull', points: moved(shape.points) };
    case 'mesh':
      return { type: 'mesh', positions: moved(shape.positions), indices: shape.indices };
  }
}

/** The colliders about `middle`, `factor` times as large. */
export function dropParts(colliders: readonly PlacedShape[], middle: Vec3, factor: number): CompoundChild[] {
  const place = (point: Vec3): Vec3 => vec3.scale(vec3.sub(point, middle), factor);
  return colliders.map(({ shape, position, rotation }) => ({
    shape: resized(shape, factor, place),
    ...(shape.type !== 'hull' && shape.type !== 'mesh' && { position: place(position), rotation }),
  }));
}

function checkDroppable({ parts }: DropModel): void {
  const objection = objectionToMoving(parts);
  if (objection) throw new InputError(objection);
}

export class DropTest {
  setup: DropSetup | null = null;
  worlds: readonly World[] = [];
  private random = new Random(SEED);
  private time = 0;
  private released = 0;

  start(setup: DropSetup, worlds: readonly World[]): void {
    this.clear();
    if (setup.kind === 'drop') checkDroppable(setup.models[0]);
    [this.setup, this.worlds, this.random, this.time, this.released] = [setup, worlds, new Random(SEED), 0, 0];
    const { center, half } = setup.extent;
    const size = Math.max(...half);
    const floor: Shape = { type: 'box', halfExtents: [FLOOR_REACH * size, size, FLOOR_REACH * size] };
    this.add({ name: 'floor', shape: floor, motion: 'static', position: [0, center[1] - half[1] - size, 0] });
    for (const { parts, place } of setup.models) {
      if (setup.kind === 'drop' && parts.length > 0) {
        this.add({
          name: 'model',
          shape: { type: 'compound', children: parts },
          mass: MODEL_MASS,
          position: vec3.addScaled(place, vec3.Y, FALL_HEIGHT * size + TIP * Math.hypot(half[0], half[2])),
          rotation: quat.fromAxisAngle(vec3.normalize([1, 0, 0.7]), TIP),
        });
        continue;
      }
      for (const { shape, position = vec3.ZERO, rotation = quat.IDENTITY } of parts) {
        this.add({ name: 'collider', shape, motion: 'static', position: vec3.add(place, position), rotation });
      }
    }
  }

  step(dt: number): void {
    this.time += dt;
    if (this.setup?.kind === 'rain' && this.released < Math.min(BALLS, this.time / BALL_INTERVAL))
      this.release(this.setup);
    for (const world of this.worlds) world.step(dt);
  }

  /** The points above the models that things fall from, for a camera to keep in sight. */
  sights(): Vec3[] {
    if (!this.setup) return [];
    const { half } = this.setup.extent;
    return this.setup.models.map(({ place }) =>
      vec3.addScaled(place, vec3.Y, half[1] + FALL_HEIGHT * Math.max(...half)),
    );
  }

  clear(): void {
    for (const world of this.worlds) for (const body of world.bodies.toReversed()) world.removeBody(body);
    [this.setup, this.worlds] = [null, []];
  }

  private release({ models, extent: { center, half } }: DropSetup): void {
    this.released++;
    const size = Math.max(...half);
    const [x, , z] = this.random.inCube(1);
    const above = vec3.add(center, [x * half[0], half[1] + FALL_HEIGHT * size, z * half[2]]);
    for (const { place } of models) {
      const shape: Shape = { type: 'sphere', radius: BALL_RADIUS * size };
      // Damping, unlike rolling resistance, is something that both solvers have.
      this.add({ name: 'ball', shape, position: vec3.add(place, above), restitution: 0.3, angularDamping: 2 });
    }
  }

  private add(options: BodyOptions): void {
    for (const world of this.worlds) world.addBody(options);
  }
}
