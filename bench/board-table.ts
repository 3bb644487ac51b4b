/** Prints the measured table of docs/board.md. Run it with `npx tsx bench/board-table.ts`. */
import { disposeRigs, DT, FLOOR, Rig, rideBend, UPSIDE_DOWN } from '../src/vehicles/board/test-rig.js';
import type { BendRun, RideSummary } from '../src/vehicles/board/test-rig.js';
import { boxRoom, coarseTwist, cube, noisyHills, rideLevel, stairs } from '../src/vehicles/board/test-levels.js';
import type { LevelRun } from '../src/vehicles/board/test-levels.js';
import { Random } from '../src/core/math/random.js';
import * as vec3 from '../src/core/math/vec3.js';
import { SOLVERS } from '../src/physics/world.js';
import type { SolverName } from '../src/physics/world.js';

type Measure = (solver: SolverName) => Promise<string>;

const RUNS_PER_SIDE = 20;

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

async function release(solver: SolverName): Promise<string> {
  const samples = (await Rig.create(solver, [FLOOR], { position: [0, 1.5, 0] })).run(3);
  const lastOutside = samples.findLast(({ position }) => Math.abs(position[1] - 1) > 0.01)?.time ?? 0;
  const overshoot = Math.max(0, ...samples.map(({ position }) => 1 - position[1])) / 0.5;
  return `${(lastOutside + DT).toFixed(2)} s, ${percent(overshoot)}`;
}

async function ceiling(solver: SolverName): Promise<string> {
  const samples = (await Rig.create(solver, [FLOOR], { position: [0, -3, 0], rotation: UPSIDE_DOWN })).run(60);
  return `${(1000 * Math.max(...samples.map(({ position }) => vec3.distance(position, [0, -3, 0])))).toFixed(1)} mm`;
}

async function landing(solver: SolverName): Promise<string> {
  const samples = (await Rig.create(solver, [FLOOR], { position: [0, 30, 0] })).run(4);
  const changes = samples.slice(1).map(({ velocity }, i) => vec3.distance(velocity, samples[i].velocity));
  return `${(Math.max(...changes) / DT).toFixed(0)} m/s²`;
}

function bends(choose: (random: Random) => Pick<BendRun, 'radius' | 'speed'> & Partial<BendRun>): Measure {
  return async (solver) => {
    const random = new Random(1);
    const rides: RideSummary[] = [];
    let pace = Infinity;
    for (const side of ['inside', 'outside'] as const) {
      for (let i = 0; i < RUNS_PER_SIDE; i++) {
        const run = { side, facet: 0.5, angle: random.range(1, Math.PI), phase: random.range(0, 1), ...choose(random) };
        const ride = await rideBend(solver, run);
        disposeRigs();
        rides.push(ride);
        pace = Math.min(pace, ride.meanSpeed / run.speed);
      }
    }
    if (rides.some((ride) => ride.touched || !ride.alwaysAttached)) return 'touches or flies off';
    return `${percent(Math.max(...rides.map((ride) => ride.error)))}, ${percent(pace)}`;
  };
}

/** The steps with hull contact and those in the air, in all, and the lowest speed. */
function levels(choose: (random: Random, run: number) => LevelRun): Measure {
  return async (solver) => {
    const random = new Random(1);
    let [hits, airborne, pace] = [0, 0, Infinity];
    for (let run = 0; run < RUNS_PER_SIDE; run++) {
      const ride = await rideLevel(solver, choose(random, run));
      disposeRigs();
      [hits, airborne, pace] = [hits + ride.hits, airborne + ride.airborne, Math.min(pace, ride.pace)];
    }
    return `${hits}, ${airborne}, ${percent(pace)}`;
  };
}

function corners(level: LevelRun['level']): Measure {
  return levels((random) => ({
    level,
    speed: random.range(10, 40),
    heading: random.range(0, 2 * Math.PI),
    distance: 130,
    tuning: { maxCorner: 1.6 },
  }));
}

function twist(length: number, speed: number): Measure {
  const level = coarseTwist(length, 16, 5);
  return levels((random) => ({
    level,
    speed,
    position: [random.range(-2, 2), 1, random.range(-20, -15)],
    distance: length + 40,
    steered: true,
  }));
}

const ROWS: Record<string, Measure> = {
  'Released 0.5 m too high': release,
  '15 m radius at 60 m/s': bends(() => ({ radius: 15, speed: 60 })),
  '8 m radius at 40 m/s': bends(() => ({ radius: 8, speed: 40 })),
  '8 to 15 m at 40 to 60 m/s': bends((random) => ({ radius: random.range(8, 15), speed: random.range(40, 60) })),
  '8 m radius at 80 m/s': bends(() => ({ radius: 8, speed: 80 })),
  'Parked on a ceiling for 60 s': ceiling,
  '15 m at 60 m/s, facets of 3 m': bends(() => ({ radius: 15, speed: 60, facet: 3 })),
  '15 m at 60 m/s, steps of 1/144 to 1/30 s': bends((random) => ({
    radius: 15,
    speed: 60,
    dt: () => random.range(1 / 144, 1 / 30),
  })),
  '15 m at 60 m/s, no feed-forward': bends(() => ({ radius: 15, speed: 60, tuning: { feedForward: 0 } })),
  '10 m at 84 m/s, 60 Hz': bends(() => ({ radius: 10, speed: 84, dt: 1 / 60 })),
  '10 m at 84 m/s, 30 Hz': bends(() => ({ radius: 10, speed: 84, dt: 1 / 30 })),
  'Hardest braking in a fall of 30 m': landing,
  'A room of six boxes, 10 to 40 m/s, any heading': corners(boxRoom(30)),
  'The outside of a cube, likewise': corners(cube(20)),
  'Stairs of 18 by 30 cm, 5 to 60 m/s, up and down': levels((random) => ({
    level: stairs(0.18, 0.3, 25, 'boxes'),
    speed: random.range(5, 60),
    heading: random.range(-0.8, 0.8),
    position: [0, 1, -12],
    distance: 75,
  })),
  'A road one quad across, twisting once in 200 m, 80 m/s': twist(200, 80),
  'The same in 100 m, 40 m/s': twist(100, 40),
  'Hills with ±0.5 m of noise every 1 to 5 m, 80 m/s': levels((_, run) => ({
    level: noisyHills(1 + (run % 5), 0.5, run),
    speed: 80,
    position: [0, 1, -10],
    distance: 250,
    steered: true,
  })),
};

const solvers = SOLVERS.filter((solver) => process.argv.length <= 2 || process.argv.includes(solver));
console.log(`| Case | ${solvers.join(' | ')} |`);
for (const [name, measure] of Object.entries(ROWS)) {
  const cells: string[] = [];
  for (const solver of solvers) cells.push(await measure(solver));
  disposeRigs();
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
