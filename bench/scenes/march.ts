/** Twenty groups of colliding units that cross a map, each to its own goal. */
import type { MovingAiMap } from '../../src/crowd/moving-ai/map-reader.js';
import { Clearance } from '../../src/crowd/movement/clearance.js';
import { Movement } from '../../src/crowd/movement/movement.js';
import type { Point } from '../../src/crowd/movement/mover.js';
import { findOverlap } from '../../src/crowd/movement/test-crowds.js';
import { TICK_SECONDS } from '../../src/crowd/crowd.js';
import { UNIT_KINDS, type UnitKindName } from '../../src/crowd/rules/catalogue.js';
import { CELL_SIZE, FLAG } from '../../src/crowd/rules/flags.js';
import { squareRule } from '../../src/crowd/rules/sizes.js';
import { worldFromMovingAi } from '../../src/crowd/world/moving-ai-world.js';
import { hypot } from '../../src/core/math/elementary.js';
import { Random } from '../../src/core/math/random.js';
import type { Trial } from '../timing.js';

const GROUPS = 20;
export const MARCH_TICKS = 600;
/** Game units. It is as far as a unit walks in the run, so that all are under way throughout. */
const LEAST_TRIP = 6400;
/** Of the distance that the units could have walked, the least by which they must near their goals as the crow flies. */
const LEAST_GAIN = 0.3;

/** The run gives the orders too, so planning is paid for. */
export function march(map: MovingAiMap, kind: UnitKindName, count: number): Trial {
  const world = worldFromMovingAi(map);
  const random = new Random(1);
  const { collisionSize, speed } = UNIT_KINDS[kind];
  const { side, shift } = squareRule(collisionSize);
  const clearance = new Clearance(world, FLAG.ground, side / CELL_SIZE);
  const pitch = side / CELL_SIZE + 1;
  const regions = new Map<number, Point[]>();
  clearance.regions.forEach((region, node) => {
    const [column, row] = [node % clearance.stride, Math.floor(node / clearance.stride)];
    // The smallest squares stand as on a chessboard, so that 20,000 fit on the map.
    const spaced = side === CELL_SIZE ? (column + row) % 2 === 0 : column % pitch === 0 && row % pitch === 0;
    if (region === 0 || !spaced) return;
    if (!regions.has(region)) regions.set(region, []);
    regions.get(region)!.push({ x: clearance.xOf(node) - shift, y: clearance.yOf(node) - shift });
  });
  const places = [...regions.values()].reduce((a, b) => (b.length > a.length ? b : a));
  const apart = (a: Point, b: Point): number => hypot(a.x - b.x, a.y - b.y);
  let free = places;
  const groups = Array.from({ length: GROUPS }, () => {
    const home = random.pick(places);
    free = free.toSorted((a, b) => apart(a, home) - apart(b, home));
    const units = free.splice(0, count / GROUPS).map((place) => world.addUnit({ kind, ...place }));
    return { units, goal: random.pick(places.filter((place) => apart(place, home) > LEAST_TRIP)) };
  });
  const meanDistance = (): number =>
    groups.reduce((sum, { units, goal }) => units.reduce((all, unit) => all + apart(unit, goal), sum), 0) / count;
  const before = meanDistance();
  const movement = new Movement(world);
  return {
    run() {
      for (const { units, goal } of groups) {
        movement.move(
          units.map(({ id }) => id),
          goal,
        );
      }
      for (let tick = 0; tick < MARCH_TICKS; tick++) movement.tick(TICK_SECONDS);
    },
    finish() {
      const gain = (before - meanDistance()) / (speed * MARCH_TICKS * TICK_SECONDS);
      const note = `${world.units.length} units neared their goals at ${Math.round(100 * gain)}% of full speed`;
      const failed = world.units.length < count || gain < LEAST_GAIN;
      return { note, fault: findOverlap(world) ?? (failed ? `only ${note}` : undefined) };
    },
  };
}
