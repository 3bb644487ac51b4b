import { expect, test } from 'vitest';
import { TICK_SECONDS } from '../crowd.js';
import { FLAG } from '../rules/flags.js';
import { stencil } from '../world/placement.js';
import { squaresOverlap, stops, type Unit } from '../world/unit.js';
import { SCENARIOS } from './gallery.js';

const played = new Set<string>();

/** Runs a scenario, and keeps each unit's trail: its position at the start and after every tick. */
function play(id: string, seconds: number) {
  const crowd = SCENARIOS.find((scenario) => scenario.id === id)!.create();
  const units = [...crowd.world.units];
  const trails = units.map((unit) => [{ ...unit }]);
  const events = [];
  for (let tick = 0; tick < seconds / TICK_SECONDS; tick++) {
    events.push(...crowd.tick());
    if (units.length < 20) units.forEach((unit, i) => trails[i].push({ ...unit }));
  }
  const states = units.map((unit) => (crowd.world.has(unit) ? crowd.activityOf(unit.id) : 'dead'));
  return { crowd, world: crowd.world, units, trails, events, states };
}

function outcome(id: string, seconds: number, check: (result: ReturnType<typeof play>) => void) {
  played.add(id);
  test(`the outcome of ${id}`, () => {
    expect.hasAssertions();
    check(play(id, seconds));
  }, 30_000);
}

const column = (unit: Unit) => (unit.x + unit.shift) / 32;
const swerve = (trail: Unit[]) => Math.max(...trail.map(({ y }) => Math.abs(y - trail[0].y)));
const meets = (trail: Unit[], other: Unit) => trail.some((unit) => squaresOverlap(unit, other));
const east = (units: Unit[], of: number) => units.map((unit) => column(unit) > of);

function overlaps(units: Unit[]) {
  const sorted = units.toSorted((a, b) => a.x - b.x);
  let count = 0;
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - a.x < 160; j++) {
      if (stops(a, sorted[j]) && stops(sorted[j], a) && squaresOverlap(a, sorted[j])) count++;
    }
  });
  return count;
}

outcome('two-fords', 15, ({ crowd, world, units }) => {
  expect(crowd.stockOf(0).gold).toBeGreaterThan(50);
  expect(crowd.stockOf(0).wood).toBeGreaterThan(10);
  expect(new Set(units.map(({ side }) => side))).toEqual(new Set([32, 64, 96, 128]));
  expect(overlaps(units)).toBe(0);
  const misplaced = units.filter((u) => world.blockedUnder(u.x + u.shift, u.y + u.shift, u.side) & u.stoppedBy);
  expect(misplaced.map(({ kind, x, y }) => [kind, x / 32, y / 32])).toEqual([]);
});
outcome('four-squares', 8, ({ units }) => {
  const wallsPassed = units.map((unit) => [10, 19, 28, 37].filter((wall) => column(unit) > wall + 1).length);
  expect(wallsPassed).toEqual([4, 3, 2, 1]);
});
outcome('shift', 0, ({ units }) => expect(units.map(({ health }) => health)).toEqual([100, 400, 300]));
outcome('plus-and-x', 5, ({ states }) => expect([states[0], states[5]]).toEqual(['stuck', 'arrived']));
outcome('circles', 5, ({ states }) => expect([states[0], states[5]]).toEqual(['stuck', 'stuck']));
outcome('placement', 0, ({ units }) => expect(overlaps(units)).toBe(5));
outcome('attack-circle', 5, ({ units: [giant, guard], trails, states }) => {
  const reach = 256 + 90 + 31;
  expect(states.slice(1)).toEqual(['attacking', 'arrived']);
  expect(giant.x - guard.x).toBeGreaterThan(reach - 10);
  expect(giant.x - guard.x).toBeLessThanOrEqual(reach);
  expect(swerve(trails[2])).toBeLessThan(1);
});
outcome('building-reach', 3, ({ world, units: [guard] }) => {
  expect(world.structures.map(({ health }) => health < 1500)).toEqual([true, false]);
  expect(13 * 32 - guard.x).toBeGreaterThan(90 + 31 - 10);
});
outcome('textures', 6, ({ trails, states }) => {
  expect(trails.slice(0, 3).map((trail) => swerve(trail) > 32)).toEqual([true, false, true]);
  expect(states.slice(0, 3)).toEqual(['arrived', 'arrived', 'arrived']);
});
outcome('movement-types', 6, ({ units }) => {
  const across = units.filter((unit) => column(unit) > 23).map(({ movement }) => movement);
  expect(across).toEqual(['fly', 'float', 'amphibious', 'none', 'unknown']);
  expect(units[9].x).toBe(4.5 * 32);
});
outcome('pathing-types', 9, ({ states, trails }) => {
  expect(new Set(states)).toEqual(new Set(['arrived']));
  const [guard, boat, newt, glider] = trails.map((trail) => swerve(trail) / 32);
  expect([guard > 4, boat > 4, newt > 2 && newt < 6, glider < 0.1]).toEqual([true, true, true, true]);
});
outcome('separate-flags', 5, ({ units }) => expect(east(units, 21)).toEqual([true, true, false]));
outcome('terrain-edits', 5, ({ units }) => expect(east(units, 21)).toEqual([true, false]));
outcome('submerge', 5, ({ units }) => expect(units.map(({ submerged }) => submerged)).toEqual([true, false]));
outcome('blight', 5, ({ units, world }) => {
  expect(units.map(({ health }) => Math.round(health))).toEqual([70, 50, 70]);
  expect([480, 960].map((x) => stencil(world, { kind: 'barrow', x, y: 512 }).allowed)).toEqual([true, false]);
});
outcome('turning', 5, ({ units }) => expect(east(units, 21)).toEqual([false, true]));
outcome('collision-off', 7, ({ units, trails }) => {
  expect(east(units.slice(0, 2), 23)).toEqual([true, false]);
  expect(meets(trails[0], units[2])).toBe(true);
});
outcome('wind-walk', 8, ({ units, trails, states }) => {
  expect(states.slice(0, 2)).toEqual(['arrived', 'arrived']);
  expect(swerve(trails[0].filter((glider) => column(glider) < 17).slice(0, 30))).toBeLessThan(1);
  expect(swerve(trails[0])).toBeGreaterThan(13 * 32);
  expect(meets(trails[1], units[2])).toBe(true);
});
outcome('tornado-wander', 7, ({ units, trails, states }) => {
  expect(states[0]).toBe('arrived');
  expect(meets(trails[0], units[1])).toBe(true);
});
outcome('mines', 5, ({ units, events, states }) => {
  expect(events.filter(({ type }) => type === 'mine')).toMatchObject([{ id: units[3].id, by: units[1].id }]);
  expect(states).toEqual(['arrived', 'arrived', 'holding', 'dead']);
});
outcome('mine-ability', 5, ({ units }) => {
  expect(east(units, 22)).toEqual([false, false, true]);
  expect(units.map(({ invisible }) => invisible)).toEqual([true, false, false]);
});
outcome('harvesting', 25, ({ crowd, units, trails }) => {
  const crosses = (trail: Unit[]) => units.slice(4).some((guard) => meets(trail, guard));
  for (const trail of trails.slice(0, 4)) {
    expect(crosses(trail.filter(({ collision }) => collision === 'ground'))).toBe(false);
    expect(crosses(trail.filter(({ collision }) => collision === 'harvest'))).toBe(true);
  }
  expect(crowd.stockOf(0).gold).toBeGreaterThanOrEqual(80);
});
outcome('amphibious-harvest', 12, ({ crowd, world, trails: [trail] }) => {
  const wet = trail.filter(({ x, y, shift }) => world.blocked[world.cellAt(x + shift, y + shift)] & FLAG.ground);
  expect(new Set(wet.map(({ collision }) => collision))).toEqual(new Set(['amphibious']));
  expect(crowd.stockOf(0).gold).toBeGreaterThan(0);
});
outcome('items', 14, ({ units, events }) => {
  expect(events.map(({ type }) => type)).toEqual(['stall', 'delivery']);
  expect(units[0].collision).toBe('ground');
  expect(column(units[1])).toBeLessThan(24);
});
outcome('chopping', 8, ({ trails: [worker, walker] }) => {
  expect(worker.filter(({ working }) => working).length).toBeGreaterThan(80);
  const done = Math.round(2.9 / TICK_SECONDS);
  expect(column(walker[done])).toBeCloseTo(column(worker[done]) - 2, 1);
  expect(column(walker.at(-1)!)).toBeGreaterThan(26);
});
outcome('group-separation', 4, ({ units }) => {
  const width = (flock: Unit[]) => Math.max(...flock.map(({ x }) => x)) - Math.min(...flock.map(({ x }) => x));
  expect(width(units.slice(0, 9))).toBeGreaterThan(64);
  expect(width(units.slice(9))).toBe(8);
});
outcome('unreachable', 8, ({ units: [guard], states }) => {
  expect(states).toEqual(['unreachable']);
  expect(column(guard)).toBeCloseTo(33, 0);
});
outcome('gap', 130, ({ units }) => {
  expect(units.filter((unit) => column(unit) > 76)).toHaveLength(500);
  expect(overlaps(units)).toBe(0);
});
outcome('head-on', 45, ({ units }) => {
  expect(units.filter((unit) => (unit.owner === 0 ? column(unit) > 70 : column(unit) < 40))).toHaveLength(120);
  expect(overlaps(units)).toBe(0);
});
outcome('two-thousand', 3, ({ units, trails }) => {
  const advanced = units.filter((unit, i) => (unit.x - trails[i][0].x) * (unit.owner === 0 ? 1 : -1) > 200);
  expect(advanced).toHaveLength(2000);
  expect(overlaps(units)).toBe(0);
});

test('every scenario has its outcome above, and two sentences', () => {
  expect(SCENARIOS.map(({ id }) => id).toSorted()).toEqual([...played].toSorted());
  expect(SCENARIOS.filter(({ text }) => text.split('. ').length !== 2).map(({ id }) => id)).toEqual([]);
});
