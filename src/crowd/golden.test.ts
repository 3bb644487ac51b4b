// A hash changes only when a crowd's result does. After a change that is meant to, run Vitest with `--update`.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createCrowd } from './library/create-crowd.js';

/** Two armies change sides through a gap in a cliff. */
function hashOfCrossing(shape) {
  const crowd = createCrowd({ columns: 64, rows: 40, shape });
  crowd.world.fillTerrain(31, 0, 2, 16, 'cliff');
  crowd.world.fillTerrain(31, 24, 2, 16, 'cliff');
  const army = (x) =>
    Array.from({ length: 30 }, (_, i) => {
      return crowd.world.addUnit({ kind: 'guard', x: x + 80 * (i % 5), y: 400 + 80 * Math.floor(i / 5) }).id;
    });
  crowd.move(army(200), { x: 1700, y: 640 });
  crowd.move(army(1500), { x: 300, y: 640 });
  while (crowd.time < 15) crowd.tick();
  const places = Float64Array.from(crowd.world.units.flatMap(({ x, y }) => [x, y]));
  return createHash('sha256').update(places).digest('hex').slice(0, 16);
}

test('crowds keep their bits', () => {
  expect(hashOfCrossing('squares')).toMatchInlineSnapshot(`"7e75fd0cb618fb5f"`);
  expect(hashOfCrossing('circles')).toMatchInlineSnapshot(`"e7972388d1b684a4"`);
});
