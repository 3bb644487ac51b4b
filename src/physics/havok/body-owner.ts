import type { Vec3 } from '../../core/math/vec3.js';
import type { HavokBody } from './havok-body.js';

/** At and about the centre of mass. */
export interface Load {
  readonly force: Vec3;
  readonly torque: Vec3;
}

/** What a body tells the solver that holds it. */
export interface BodyOwner {
  /** It has a new velocity or a load, to be handed to Havok before the next step. */
  changed(body: HavokBody): void;
  /** It is about to be woken, moved or taken out. */
  disturbing(): void;
  /** It is about to leave its place, so what sleeps on it must wake. */
  leaving(body: HavokBody): void;
  /** It is about to become something else, so all that sleeps by it must wake. */
  changing(body: HavokBody): void;
  /** It was put to sleep from outside, so Havok does not know what it rests on. */
  forcedAsleep(body: HavokBody): void;
  /** It left Havok's world and came back, so Havok has forgotten what it touched. */
  reentered(body: HavokBody): void;
  removed(body: HavokBody): void;
}
