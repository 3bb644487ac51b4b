// A hash changes only when a pile's result does. After a change that is meant to, run Vitest with `--update`.
import { expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { createWorld } from './create-world.js';

const BALL = { type: 'sphere', radius: 0.3 };
const BRICK = { type: 'box', halfExtents: [0.2, 0.3, 0.4] };
const MIXED = [
  BALL,
  BRICK,
  { type: 'capsule', radius: 0.2, halfHeight: 0.3 },
  { type: 'hull', points: [0.4, 0, 0, -0.2, 0, 0.3, -0.2, 0, -0.3, 0, 0.5, 0, 0, -0.3, 0.1] },
  { type: 'compound', children: [{ shape: BRICK }, { shape: BALL, position: [0.3, 0.1, 0] }] },
];

async function hashOfPile(solver, shapes) {
  const world = await createWorld({ solver });
  const random = new Random(1);
  world.addBody({ shape: { type: 'box', halfExtents: [20, 1, 20] }, motion: 'static', position: [0, -1, 0] });
  for (let i = 0; i < 60; i++) {
    const position = [random.range(-1, 1), 1 + i / 2, random.range(-1, 1)];
    world.addBody({ shape: shapes[i % shapes.length], position, restitution: 0.2 });
  }
  for (let step = 0; step < 240; step++) world.step(1 / 60);
  const hash = world.stateHash();
  world.dispose();
  return hash;
}

test('piles on our solver keep their bits', async () => {
  expect(await hashOfPile('custom', [BALL])).toMatchInlineSnapshot(`"dadfa161f89e2b2e"`);
  expect(await hashOfPile('custom', [BRICK])).toMatchInlineSnapshot(`"abca3db75b5384e9"`);
  expect(await hashOfPile('custom', MIXED)).toMatchInlineSnapshot(`"3ac2177644e34e9a"`);
});

test('a pile on Havok keeps its bits', async () => {
  expect(await hashOfPile('havok', MIXED)).toMatchInlineSnapshot(`"b19376d127e71914"`);
});
