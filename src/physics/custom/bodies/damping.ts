import { exp } from '../../../core/math/elementary.js';
import type { BodyProperties } from '../../world.js';

/** The shares of its velocity and spin that a body keeps over half a step of dv/dt = -c v. */
export class Damping {
  dt = 0;
  keptVelocity = 1;
  keptSpin = 1;

  static of(properties: BodyProperties): Damping | null {
    return properties.linearDamping + properties.angularDamping > 0 ? new Damping(properties) : null;
  }

  private constructor(private readonly properties: BodyProperties) {}

  setStep(dt: number): void {
    this.dt = dt;
    this.keptVelocity = exp((-this.properties.linearDamping * dt) / 2);
    this.keptSpin = exp((-this.properties.angularDamping * dt) / 2);
  }
}
