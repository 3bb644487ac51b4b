import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { addBall, addCube, addFloor, box, expectNear, G, openWorld, run, SOLIDS } from './fixtures.js';

const TOP_BIT = 0x80000000;

function queryAll(world, filter) {
  return [
    world.raycast([0, 9, 0], [0, -1, 0], 20, filter)?.body,
    world.sweepSphere([0, 9, 0], 0.1, [0, -1, 0], 20, filter)?.body,
    world.closestPoint([0, 9, 0], 20, filter)?.body,
    world.overlap(box(0.1, 9, 0.1), [0, 0, 0], undefined, filter)[0],
  ].map((body) => body?.id);
}

describe.each(SOLVERS)('layers on %s', (solver) => {
  it.each([
    [{ layer: 2, mask: 4 }, { layer: 4, mask: 2 }, true],
    [{ layer: TOP_BIT, mask: 6 }, { layer: 3, mask: TOP_BIT }, true],
    [{ layer: 2, mask: 1 }, { layer: 4 }, false],
    [{ layer: 2 }, { layer: 4, mask: 1 }, false],
    [{ mask: 0 }, {}, false],
    [{}, { mask: 0 }, false],
    [{}, { layer: 0 }, false],
  ])('a floor of %j and bodies of %j meet: %s', async (floor, options, meet) => {
    const world = await openWorld(solver);
    addFloor(world, floor);
    const bodies = [
      addBall(world, [0, 1, 0], options),
      addBall(world, [3, 1, 0], { ...options, shape: SOLIDS.compound }),
    ];
    run(world, 1);
    for (const body of bodies) expectNear(body.position[1], meet ? 0.5 : 1 - G / 2, 0.02);
    expect(world.contacts()).toHaveLength(meet ? 2 : 0);
  });

  it.each([0xffffffff, 8, 0])('queries look in layers, whatever the mask (%i) of the body', async (mask) => {
    const world = await openWorld(solver);
    const upper = addCube(world, [0, 4, 0], { layer: 2, mask, shape: SOLIDS.compound });
    const lower = addCube(world, [0, 0, 0], { layer: TOP_BIT, mask, motion: 'static' });
    addCube(world, [0, 6, 0], { motion: 'static', trigger: true });
    expect(queryAll(world)).toEqual(Array(4).fill(upper.id));
    expect(queryAll(world, { mask: ~2 })).toEqual(Array(4).fill(lower.id));
    expect(queryAll(world, { mask: 1 })).toEqual(Array(4).fill(undefined));
    expect(queryAll(world, { mask: 0 })).toEqual(Array(4).fill(undefined));
  });
});
