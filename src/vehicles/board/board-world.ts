/** All that the board asks of a physics engine. A `World` has it, and `src/babylon` makes it of a Babylon scene. */
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, BodyState, Hit } from '../../physics/world.js';

/** A body under the board. */
export type Ground = Pick<Body, 'id' | 'motion' | 'mass' | 'angularVelocity' | 'velocityAt' | 'applyImpulse'>;

export interface GroundHit extends Omit<Hit, 'body'> {
  readonly body: Ground;
}

export interface GroundFilter {
  readonly ignore?: Ground;
  readonly mask?: number;
}

/** The board's own body: dynamic, and free of the engine's gravity. */
export interface BoardBody extends Ground, BodyState, Pick<Body, 'inertia' | 'mask'> {
  setPose(position: Vec3, rotation: BodyState['rotation']): void;
  setVelocity(velocity: Vec3): void;
  setAngularVelocity(angularVelocity: Vec3): void;
  applyAngularImpulse(impulse: Vec3): void;
}

export interface RayWorld {
  readonly gravity: Vec3;
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter?: GroundFilter): GroundHit | null;
}
