import { describe, expect, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { InputError } from '../core/input-error.js';
import { CAMERA_MODES, CameraRig, MAX_TURN_RATE } from './camera-rig.js';
import type { CameraView } from './camera-rig.js';
import type { ViewFrame } from './view-frame.js';

function turned(axis: Vec3, angle: number, speed = 0): ViewFrame {
  const rotation = quat.fromAxisAngle(axis, angle);
  const forward = quat.rotate(rotation, vec3.Z);
  return { position: vec3.ZERO, forward, up: quat.rotate(rotation, vec3.Y), velocity: vec3.scale(forward, speed) };
}

const LEVEL = turned(vec3.X, 0);
const picture = ({ position, target, up }: CameraView) => quat.facing(vec3.sub(target, position), up);

describe.each(CAMERA_MODES)('the %s camera', (mode) => {
  const makeRig = () => Object.assign(new CameraRig(), { mode });

  it.each<[Vec3]>([[vec3.X], [vec3.Z], [[1, 2, 3]]])('never flips in two whole turns about %j', (axis) => {
    const rig = makeRig();
    let last = rig.update(LEVEL, 0);
    for (let i = 1; i <= 250; i++) {
      const view = rig.update(turned(axis, (3 * i) / 60), 1 / 60);
      expect(quat.angleBetween(picture(last), picture(view))).toBeLessThan((3 / 60) * 1.1);
      last = view;
    }
  });

  it('turns at a bounded rate to a vehicle that is suddenly upside down', () => {
    const rig = makeRig();
    let last = rig.update(LEVEL, 0);
    for (let i = 0; i < 120; i++) {
      const view = rig.update(turned(vec3.Z, Math.PI), 1 / 60);
      expect(quat.angleBetween(picture(last), picture(view))).toBeLessThan(MAX_TURN_RATE / 60 + 1e-9);
      last = view;
    }
    expect(last.up[1]).toBeCloseTo(-1, 4);
  });

  it('gives the same view at 10 and at 144 frames a second', () => {
    const [slow, fast] = [10, 144].map((rate) => {
      const rig = makeRig();
      const views = Array.from({ length: rate + 1 }, (_, i) =>
        rig.update(turned([1, 0, 1], (3 * i) / rate, 60), i === 0 ? 0 : 1 / rate),
      );
      return views[rate];
    });
    expect(vec3.distance(slow.position, fast.position)).toBeLessThan(0.01);
    expect(quat.angleBetween(picture(slow), picture(fast))).toBeLessThan(0.002);
  });

  it('snaps', () => {
    const rig = makeRig();
    rig.update(LEVEL, 0);
    rig.snap();
    expect(rig.update(turned(vec3.Z, Math.PI), 0).up[1]).toBeCloseTo(-1, 9);
  });
});

describe('the camera', () => {
  it('rolls to the world’s up and back when up-tracking is switched on a ceiling', () => {
    const rig = new CameraRig();
    const ceiling = turned(vec3.Z, Math.PI);
    let last = rig.update(ceiling, 0);
    for (const upTracking of [false, true]) {
      rig.upTracking = upTracking;
      for (let i = 0; i < 180; i++) {
        const view = rig.update(ceiling, 1 / 60);
        expect(quat.angleBetween(picture(last), picture(view))).toBeLessThan(0.3);
        last = view;
      }
      expect(last.up[1]).toBeCloseTo(upTracking ? -1 : 1, 6);
    }
  });

  it('comes in front of an obstruction at once, and eases back out', () => {
    const rig = new CameraRig();
    const boom = (clear: number | null) => vec3.length(rig.update(LEVEL, 1 / 60, () => clear).position);
    const full = boom(null);
    expect(boom(2)).toBeCloseTo(2, 9);
    const lengths = Array.from({ length: 300 }, () => boom(null));
    expect(lengths[0]).toBeLessThan(2.3);
    expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
    expect(lengths.at(-1)).toBeCloseTo(full, 3);
  });

  it('widens and shakes with speed, unless motion is reduced', () => {
    const atRest = new CameraRig().update(LEVEL, 0.1);
    const fast = turned(vec3.X, 0, 70);
    const lively = new CameraRig().update(fast, 0.1);
    expect(lively.fov).toBeGreaterThan(atRest.fov + 0.1);
    expect(lively.target).not.toEqual(atRest.target);
    expect(Object.assign(new CameraRig(), { reducedMotion: true }).update(fast, 0.1)).toEqual(atRest);
  });

  it('orbits and zooms about the vehicle, and stops short of the pole', () => {
    const rig = new CameraRig();
    rig.mode = 'orbit';
    const before = rig.update(LEVEL, 0).position;
    rig.drag(Math.PI, 0);
    rig.zoom(2);
    const expected: Vec3 = [-2 * before[0], 2 * before[1], -2 * before[2]];
    expect(vec3.distance(rig.update(LEVEL, 0).position, expected)).toBeLessThan(1e-9);
    rig.drag(0, 100);
    const height = vec3.normalize(rig.update(LEVEL, 0).position)[1];
    expect(height).toBeGreaterThan(0.99);
    expect(height).toBeLessThan(0.999);
  });

  it('refuses numbers that would spoil every later view', () => {
    const rig = new CameraRig();
    expect(() => rig.update(LEVEL, NaN)).toThrow(InputError);
    expect(() => rig.drag(Infinity, 0)).toThrow(/right/);
    expect(() => rig.zoom(0)).toThrow(/factor/);
    expect(rig.update(LEVEL, 0)).toEqual(new CameraRig().update(LEVEL, 0));
  });
});
