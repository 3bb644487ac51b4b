import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsCharacterController as BabylonController } from '@babylonjs/core/Physics/v2/characterController.js';
import { controllers } from './controllers.js';

type StepUp = Parameters<BabylonController['_tryStepUp']>;

/** In multiples of `keepDistance`: how far ahead a step is looked for, until the character would stand on it. */
const REACHES = [3, 4, 6, 9];

/**
 * Babylon's character controller, which runs on this plugin as on Havok's, with one fault mended. Babylon's looks for
 * a step only as far as it moves in a frame, less `keepDistance`, so at 60 Hz it takes none at under 3 m/s. The
 * plugin's snapshots take this one back too.
 */
export class PhysicsCharacterController extends BabylonController {
  constructor(...options: ConstructorParameters<typeof BabylonController>) {
    super(...options);
    controllers.set(Reflect.get(this, '_body'), this);
  }

  protected override _tryStepUp(timeLeft: number, velocity: Vector3, solved: StepUp[2], planes: StepUp[3]): number {
    const speed = velocity.cross(this.up).length();
    const times = REACHES.map((reach) => (reach * this.keepDistance) / speed).filter((time) => time > timeLeft);
    for (const time of [timeLeft, ...times]) {
      const taken = super._tryStepUp(time, velocity, solved, planes);
      if (taken >= 0) return Math.min(taken, timeLeft);
    }
    return -1;
  }
}
