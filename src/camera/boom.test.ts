import { describe, expect, it, onTestFinished } from 'vitest';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { CameraRig } from './camera-rig.js';
import { cameraObstruction } from './world-obstruction.js';

const picture = ({ position, target, up }) => quat.facing(vec3.sub(target, position), up);
const box = (position, halfExtents) => ({ shape: { type: 'box', halfExtents }, position, motion: 'static' });

/**
 * A path that runs along +Z to `start`, pitches down by `angle` on an arc of `radius`, and runs on. Both may be
 * negative.
 */
const path = (start, radius, angle) => (distance) => {
  const along = Math.min(Math.max(distance, 0), radius * angle);
  const rotation = quat.fromAxisAngle(vec3.X, along / radius);
  const [forward, up] = [quat.rotate(rotation, vec3.Z), quat.rotate(rotation, vec3.Y)];
  const onArc = vec3.addScaled(vec3.addScaled(start, vec3.Y, -radius), up, radius);
  return { position: vec3.addScaled(onArc, forward, distance - along), forward, up };
};

describe.each([
  ['a planet of 5 m', [{ shape: { type: 'sphere', radius: 5 }, motion: 'static' }], path([0, 6, 0], 6, 99)],
  ['the edge of a cube', [box([0, -50, -50], [50, 50, 50])], path([0, 1, 0], 1, Math.PI / 2)],
  [
    'the corner of a room',
    [box([0, -1, 0], [50, 1, 50]), box([0, 50, 4], [50, 50, 1])],
    path([0, 1, 0], -2, -Math.PI / 2),
  ],
])('round %s', (_, level, frameAt) => {
  it.each([10, 40, 60])('the camera keeps its distance and turns calmly at %d m/s', async (speed) => {
    const world = await createWorld();
    onTestFinished(() => world.dispose());
    for (const body of level) world.addBody(body);
    const obstruction = cameraObstruction(world, undefined);
    const rig = new CameraRig();
    let last;
    const worst = { distance: Infinity, clearance: Infinity, turn: 0, hidden: 0 };
    for (let i = -10; i < 70; i++) {
      const frame = frameAt((speed * i) / 60);
      const view = rig.update({ ...frame, velocity: vec3.scale(frame.forward, speed) }, 1 / 60, obstruction);
      const line = vec3.sub(frame.position, view.position);
      worst.distance = Math.min(worst.distance, vec3.length(line));
      worst.clearance = Math.min(worst.clearance, world.closestPoint(view.position, 9)?.distance ?? 9);
      if (world.raycast(view.position, line, vec3.length(line))) worst.hidden++;
      if (last) worst.turn = Math.max(worst.turn, quat.angleBetween(picture(last), picture(view)));
      last = view;
    }
    expect(worst.distance).toBeGreaterThan(4.5);
    expect(worst.clearance).toBeGreaterThan(0.25);
    expect(worst.turn).toBeLessThan(0.22);
    expect(worst.hidden).toBeLessThan(8);
  });
});
