/** Finds the moments of a drive that make a noise. It only reads the drive. */
import { DRIVE_STEP } from '../../../drive/drive-step.js';
import type { DriveReadings } from '../../../drive/drive-readings.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Impact } from './shots.js';

/** In m/s of speed changed: the softest impact that is heard, above a mesh's seams, and the one that is loudest. */
const [SOFTEST, HARDEST] = [1.5, 20];
/** In seconds. A shorter hop is a bump in the road, and has no landing. */
const MIN_FLIGHT = 0.2;

export class ImpactFinder {
  /** The last step's push from each body. A steady push, as in a loop, is no impact: only a rise is. */
  private pushes = new Map<number, number>();
  private flight = 0;
  private velocity: Vec3 = vec3.ZERO;
  private seen = { steps: -Infinity, teleports: 0, pads: 0 };

  /** Call it after each step. `hear` is given a strength from 0 to 1. */
  listen(drive: DriveReadings, hear: (impact: Impact, strength: number) => void): void {
    const { body, board, airborne, steps, teleports, boosts: pads } = drive;
    // After a respawn, a rewind or steps that were not listened to, there is nothing to compare with.
    const follows = steps === this.seen.steps + 1 && teleports === this.seen.teleports;
    const report = (impact: Impact, change: number): void => {
      // The root keeps a tap audible beside a crash.
      if (follows && change > SOFTEST) hear(impact, Math.min(1, Math.sqrt(change / HARDEST)));
    };

    const pushes = new Map<number, number>();
    for (const { a, b, impulse, trigger } of drive.world.contacts(body)) {
      if (trigger) continue;
      const other = a.id === body.id ? b : a;
      const loose = other.motion === 'dynamic';
      const push = impulse / (loose ? Math.min(body.mass, other.mass) : body.mass);
      pushes.set(other.id, push);
      report(loose ? 'prop' : board ? 'hull' : 'landing', push - (this.pushes.get(other.id) ?? 0));
    }
    // The board lands on its springs, with no contact.
    if (board && !airborne && this.flight >= MIN_FLIGHT) {
      const normal = drive.world.closestPoint(body.position, 2 * drive.rideHeight, { ignore: body })?.normal;
      report('landing', -vec3.dot(this.velocity, normal ?? drive.frame.up));
    }
    if (follows && pads > this.seen.pads) hear('pad', 1);

    this.pushes = pushes;
    this.flight = airborne && follows ? this.flight + DRIVE_STEP : 0;
    this.velocity = vec3.scale(body.velocity, 1);
    this.seen = { steps, teleports, pads };
  }
}
