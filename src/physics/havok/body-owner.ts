import type { Vec3 } from '../../core/math/vec3.js';

/** At and about the centre of mass. */
export interface Load {
  readonly force: Vec3;
  readonly torque: Vec3;
}

/** What a body tells the solver that holds it. */
export interface BodyOwner<Body> {
  /** It has a new velocity or a load, to be handed to Havok before the next step. */
  changed(body: Body): void;
  /** It is about to be woken, moved or taken out. */
  disturbing(): void;
  /** It is about to leave its place, so what sleeps on it must wake. */
  leaving(body: Body): void;
  /** It has a new pose, which Havok's queries do not know of yet. */
  moved(body: Body): void;
  /** It is about to become something else, so all that sleeps by it must wake. */
  changing(body: Body): void;
  /** It was put to sleep from outside, so Havok does not know what it rests on. */
  forcedAsleep(body: Body): void;
  /** It left Havok's world and came back, so Havok has forgotten what it touched. */
  reentered(body: Body): void;
  removed(body: Body): void;
}
