import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { rolldown } from 'rolldown';

const LIBRARY = new URL('../dist/lib/index.js', import.meta.url);

/** Runs in Node and in the page alike, so it uses nothing from outside itself. Gives a state hash for each second. */
async function hashesOfMixedScene(library) {
  const { createWorld } = await import(library);
  const world = await createWorld({ solver: 'custom' });
  let seed = 1;
  const random = (reach) => ((seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5) * 2 * reach;
  const vector = (reach) => [random(reach), random(reach), random(reach)];

  const [positions, indices] = [[], []];
  for (let i = 0; i <= 20; i++) {
    for (let j = 0; j <= 20; j++) {
      const at = i * 21 + j;
      positions.push(i - 10, ((i - 10) * (i - 10) + (j - 10) * (j - 10)) / 25, j - 10);
      if (i < 20 && j < 20) indices.push(at, at + 1, at + 21, at + 1, at + 22, at + 21);
    }
  }
  world.addBody({ shape: { type: 'mesh', positions, indices }, motion: 'static' });
  const paddle = { type: 'box', halfExtents: [2, 0.3, 0.1] };
  world.addBody({ shape: paddle, motion: 'kinematic', position: [0, 0.4, 0], angularVelocity: [0, 1, 0] });

  const ball = { type: 'sphere', radius: 0.3 };
  const brick = { type: 'box', halfExtents: [0.2, 0.3, 0.4] };
  const shapes = [
    ball,
    brick,
    { ...ball, hollow: true },
    { type: 'capsule', radius: 0.2, halfHeight: 0.3 },
    { type: 'hull', points: Array.from({ length: 12 }, () => vector(0.4)).flat() },
    { type: 'compound', children: [{ shape: brick }, { shape: ball, position: [0.3, 0.1, 0] }] },
  ];
  for (let i = 0; i < 60; i++) {
    world.addBody({
      shape: shapes[i % shapes.length],
      position: [random(3), 2 + i / 2, random(3)],
      angularVelocity: vector(8),
      restitution: 0.4 + random(0.4),
      rollingResistance: 0.02,
      spinFriction: 0.02,
      angularDamping: 0.1,
    });
  }

  return Array.from({ length: 10 }, () => {
    for (let step = 0; step < 60; step++) world.step(1 / 60);
    return world.stateHash();
  });
}

test('our solver gives the same bits in Node and in the browser', async ({ page }) => {
  // The library imports its dependencies by name, so it is bundled for the page, as a user's build would do.
  const bundle = await rolldown({ input: fileURLToPath(LIBRARY), external: [/havok-solver/], logLevel: 'silent' });
  const { output } = await bundle.generate({ codeSplitting: false });
  await bundle.close();
  const inPage = `data:text/javascript,${encodeURIComponent(output[0].code)}`;

  const inNode = await hashesOfMixedScene(LIBRARY.href);
  expect(new Set(inNode).size, 'the scene keeps moving').toBe(inNode.length);
  expect(await page.evaluate(hashesOfMixedScene, inPage)).toEqual(inNode);
});
