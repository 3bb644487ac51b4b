import { expect, test } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { BodyLog } from './body-log.js';
import { KEY_INTERVAL, poseAt } from './body-paths.js';
import { loadBodies, storeBodies } from './stored-bodies.js';

const STEPS = 4800;
const place = (step: number): vec3.Vec3 => [10 * Math.sin(step / 240), 0, 10 * Math.cos(step / 240)];

test('paths are thinned to fit their share of a file, and stray no more than their chords', () => {
  const log = new BodyLog();
  const shape = { type: 'sphere', radius: 1 };
  for (let step = 0; step <= STEPS; step += KEY_INTERVAL) {
    const body: any = { id: 1, motion: 'dynamic', shape, position: place(step), rotation: [0, 0, 0, 1] };
    log.add(step, [body], []);
  }
  const budget = JSON.stringify(storeBodies(log.copy(), Infinity)).length / 2;
  const stored = storeBodies(log.copy(), budget);
  expect(JSON.stringify(stored).length).toBeLessThanOrEqual(budget);
  const [path] = loadBodies(stored);
  // A chord over an angle of a circle lies r θ² / 8 inside it, and places are kept to the millimetre.
  const angle = STEPS / (path.keys.length - 1) / 240;
  expect(JSON.stringify(stored).length).toBeGreaterThan(budget / 2);
  for (let step = 0; step <= STEPS; step += 7) {
    expect(vec3.distance(poseAt(path, step)!.position, place(step))).toBeLessThan((10 * angle * angle) / 8 + 0.002);
  }
});
