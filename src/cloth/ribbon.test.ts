import { describe, expect, it } from 'vitest';
import { CameraRig } from '../camera/camera-rig.js';
import * as vec3 from '../core/math/vec3.js';
import { Ribbon } from './ribbon.js';
import { worstStrain } from './test-strain.js';

const DT = 1 / 120;
const LENGTH = 2.2;

const points = ({ cloth: { sheet } }) =>
  Array.from({ length: sheet.count }, (_, i) => vec3.read(sheet.positions, 3 * i));

/** Straight for 40 m, then round and round a vertical loop. */
function looping(distance, speed, radius) {
  const angle = Math.max(distance - 40, 0) / radius;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const position = [0, radius * (1 - cos), Math.min(distance, 40) + radius * sin];
  return { position, forward: [0, sin, cos], up: [0, cos, -sin], velocity: [0, speed * sin, speed * cos] };
}

describe('a ribbon', () => {
  it.each([0, 15, 80])('towed at %d m/s through loops keeps its length and leaves the view clear', (speed) => {
    const ribbon = new Ribbon({ length: LENGTH, width: 0.22 });
    const rig = new CameraRig();
    for (let i = 0; i < 360; i++) {
      const frame = looping(speed * i * DT, speed, 15);
      ribbon.step(DT, { ...frame, radius: 1.1, ground: 1 });
      const all = points(ribbon);
      expect(worstStrain(ribbon.cloth.sheet)).toBeLessThan(0.02);
      expect(vec3.distance(all[0], all[23])).toBeGreaterThan(0.7 * LENGTH);
      // On the screen, all of it lies below the vehicle's centre, and so below the road ahead.
      const view = rig.update(frame, DT);
      const upward = vec3.reject(view.up, vec3.normalize(vec3.sub(frame.position, view.position)));
      expect(Math.max(...all.map((p) => vec3.dot(vec3.sub(p, view.position), upward)))).toBeLessThan(0);
    }
  });

  it.each([
    ['far away', 300, false],
    ['close by', 1, true],
  ])('is not snatched when its tow respawns %s at speed', (_, leap, told) => {
    const ribbon = new Ribbon();
    for (let i = 0; i < 120; i++) {
      if (i === 60 && told) ribbon.reset();
      const position = [i < 60 ? 0 : leap, 0, 15 * i * DT];
      ribbon.step(DT, { position, radius: 0.3, ground: 0.3 });
      const { velocities } = ribbon.cloth.sheet;
      for (const [n, p] of points(ribbon).entries()) {
        expect(vec3.distance(p, position)).toBeLessThan(2.4);
        expect(vec3.length(vec3.read(velocities, 3 * n))).toBeLessThan(25);
      }
    }
  });

  it('stays out of the ball and above the ground through a dead stop', () => {
    const ribbon = new Ribbon();
    for (let i = 0; i < 180; i++) {
      const position = [0, 0.3, 15 * Math.min(i, 60) * DT];
      ribbon.step(DT, { position, radius: 0.3, ground: 0.3 });
      expect(Math.min(...points(ribbon).map((p) => vec3.distance(p, position)))).toBeGreaterThan(0.29);
      expect(Math.min(...points(ribbon).map((p) => p[1]))).toBeGreaterThan(0);
    }
  });
});
