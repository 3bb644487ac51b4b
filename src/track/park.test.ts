import { describe, expect, it, onTestFinished } from 'vitest';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { SOLVERS } from '../physics/world.js';
import { createHoverBoard } from '../vehicles/board/hover-board.js';
import { builtInTrack } from './built-in.js';
import { addTrack } from './track-bodies.js';

const park = builtInTrack('park');

describe.each(SOLVERS)('the park on %s', (solver) => {
  it('has a see-saw that tips, a bridge that gives and doors that swing shut again', async () => {
    const world = await createWorld({ solver });
    onTestFinished(() => world.dispose());
    const { props, joints } = addTrack(world, park);
    const [seeSaw, door] = ['see-saw', 'door'].map((name) => props.find((prop) => prop.name === name));
    const boards = [
      [-57, -38],
      [-47, -46],
      [-65, -9],
    ].map(([x, z]) => createHoverBoard(world, { position: [x, 11, z], topSpeed: 5 }));
    const seen = { hits: 0, tipped: 0, opened: 0, stretch: 0, bridge: Infinity };
    for (let step = 0; step < 420; step++) {
      for (const board of boards) board.update({ throttle: board.body.position[2] < 5 ? 1 : 0 }, 1 / 60);
      world.step(1 / 60);
      const [, height, along] = boards[1].body.position;
      seen.hits += world.contacts(boards[0].body).length + world.contacts(boards[1].body).length;
      seen.tipped = Math.max(seen.tipped, quat.rotate(seeSaw.rotation, vec3.Y)[2]);
      seen.opened = Math.max(seen.opened, quat.angleBetween(door.rotation, quat.IDENTITY));
      seen.stretch = Math.max(seen.stretch, ...joints.map(({ error }) => error.linear));
      if (Math.abs(along + 30) < 5) seen.bridge = Math.min(seen.bridge, height);
    }
    expect(seen.hits).toBe(0);
    expect(seen.tipped).toBeGreaterThan(0.1);
    expect(seen.opened).toBeGreaterThan(0.7);
    expect(seen.stretch).toBeLessThan(0.05);
    // A metre over planks that hang at 11.55 m in the middle.
    expect(seen.bridge).toBeGreaterThan(12);
    expect(seen.bridge).toBeLessThan(12.55);
    expect(boards.map(({ body }) => body.position[2] > -14)).toEqual([true, true, true]);
    expect(quat.angleBetween(door.rotation, quat.IDENTITY)).toBeLessThan(0.1);
  });
});
