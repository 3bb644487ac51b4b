import { describe, expect, it, onTestFinished } from 'vitest';
import { autopilot } from './autopilot/autopilot.js';
import { DRIVE_STEP, DriveSession } from './drive-session.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { builtInTrack } from '../track/built-in.js';
import { CameraRig } from '../camera/camera-rig.js';
import type { CameraView } from '../camera/camera-rig.js';

const STEPS_PER_FRAME = 2;
const FRAME = STEPS_PER_FRAME * DRIVE_STEP;
const picture = ({ position, target, up }: CameraView) => quat.facing(vec3.sub(target, position), up);

describe.each(['loop', 'tube', 'grand-tour'])('the camera on a lap of %s at 60 m/s', (name) => {
  it('follows the board upside down without a jerk, and always has it in clear sight', async () => {
    const session = await DriveSession.create({ track: builtInTrack(name) });
    onTestFinished(() => session.dispose());
    const [chase, orbit] = [new CameraRig(), new CameraRig()];
    orbit.mode = 'orbit';
    // From below the road's level, where the road is in the way for the whole lap.
    orbit.drag(1, -0.8);
    let last = chase.update(session.frame, 0, session.obstruction);
    const worst = { turn: 0, lowestUp: 1, agreement: 1, blocked: 0 };
    while (session.laps < 1 && session.time < 60) {
      for (let i = 0; i < STEPS_PER_FRAME; i++) session.step(autopilot(session, 60));
      const { frame, world, body } = session;
      const views = [chase, orbit].map((rig) => rig.update(frame, FRAME, session.obstruction));
      for (const { position } of views) {
        const line = vec3.sub(frame.position, position);
        const hit = world.raycast(position, line, vec3.length(line), { ignore: body });
        if (hit?.body.motion === 'static') worst.blocked++;
      }
      worst.turn = Math.max(worst.turn, quat.angleBetween(picture(last), picture(views[0])));
      last = views[0];
      worst.lowestUp = Math.min(worst.lowestUp, last.up[1]);
      worst.agreement = Math.min(worst.agreement, vec3.dot(last.up, frame.up));
    }
    expect(session.laps).toBe(1);
    expect(worst.blocked).toBe(0);
    expect(worst.turn).toBeLessThan(0.1);
    expect(worst.lowestUp).toBeLessThan(-0.95);
    expect(worst.agreement).toBeGreaterThan(0.85);
  });
});
