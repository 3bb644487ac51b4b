import { expect, test } from 'vitest';
import { DROP_SHAPES, dropShape } from '../../../drive/sandbox/sandbox.js';
import { DriveSession } from '../../../drive/drive-session.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { builtInTrack, TRACK_NAMES } from '../../../track/built-in.js';
import { DROP_SIZES, PATTERNS, placeAssembly, placeDrop } from './drops.js';

test.each(TRACK_NAMES)('all round %s, drops land ahead and overlap nothing', async (name) => {
  const session = await DriveSession.create({ track: builtInTrack(name) });
  const { world, track } = session;
  const random = new Random(7);
  for (let place = 0; place < 12; place++) {
    const { position, forward, up } = track.route.at((place / 12) * track.route.length);
    const frame = { position: vec3.add(position, up), forward, up, velocity: vec3.scale(forward, 20 * (place % 3)) };
    const [shape, pattern] = [DROP_SHAPES[place % 3], PATTERNS[place % 4]];
    const solid = dropShape(shape, DROP_SIZES[shape]);
    const placements = placeDrop(world, frame, shape, pattern, random);
    expect(placements.length).toBeGreaterThan(0);
    const added = placements.map((placement) => {
      expect(vec3.dot(vec3.sub(placement.position, frame.position), forward)).toBeGreaterThan(0);
      expect(world.overlap(solid, placement.position, placement.rotation)).toHaveLength(0);
      return world.addBody({ shape: solid, ...placement });
    });
    for (const body of added) world.removeBody(body);
  }
  session.dispose();
});

test('a ragdoll that is dropped on level ground falls over', async () => {
  const session = await DriveSession.create({ track: builtInTrack('park') });
  const { world, frame } = session;
  session.useSandbox({ type: 'assemble', assembly: 'ragdoll', ...placeAssembly(world, frame, 'ragdoll')! });
  for (let step = 0; step < 240; step++) session.step();
  expect(world.bodies.find(({ name }) => name === 'head')!.position[1]).toBeLessThan(frame.position[1] - 0.3);
  session.dispose();
});
