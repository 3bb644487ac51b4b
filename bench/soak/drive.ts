/** An hour of random input for each vehicle on each solver, through the same run that the page plays. */
import { DriveRun } from '../../src/drive/run/drive-run.js';
import { REWIND_SECONDS } from '../../src/drive/rewind/timeline.js';
import { DRIVE_STEP, VEHICLES } from '../../src/drive/drive-session.js';
import type { VehicleKind } from '../../src/drive/drive-session.js';
import { Random } from '../../src/core/math/random.js';
import { SOLVERS } from '../../src/physics/world.js';
import type { SolverName } from '../../src/physics/world.js';
import { buildTrack } from '../../src/track/build-track.js';
import { builtInTrack, TRACK_NAMES } from '../../src/track/built-in.js';
import { generateTrack, MAX_TRACK_SEED } from '../../src/track/generate/generate-track.js';
import type { Track } from '../../src/track/track.js';
import { growthFigures, leaks, takeCensus } from './census.js';
import type { Check, Part, SoakOptions } from './part.js';
import { randomRider } from './random-rider.js';
import { RideWatch } from './ride-watch.js';

/**
 * In seconds: on each track of a tour, and then on one last track before and between two counts of memory. A new track
 * starts a new run, which would hide what one long run piles up. The first count waits for the rewind buffer to fill.
 */
const FULL = { builtIn: TRACK_NAMES, generated: 5, each: 150, filling: 2 * REWIND_SECONDS, measured: 1680 } as const;
const SHORT = { builtIn: ['park'], generated: 1, each: 4, filling: REWIND_SECONDS + 2, measured: 5 } as const;

export const drive: Part = {
  name: 'drive',
  title: 'Random input',
  async *run(options) {
    for (const solver of SOLVERS) for (const vehicle of VEHICLES) yield await ride(solver, vehicle, options);
  },
};

async function ride(solver: SolverName, vehicle: VehicleKind, { seed, short }: SoakOptions): Promise<Check> {
  const plan = short ? SHORT : FULL;
  const random = new Random(seed);
  const last = builtInTrack('grand-tour');
  const run = await DriveRun.create({ track: last, solver, vehicle });
  const failures: string[] = [];
  const total = { steps: 0, tracks: 0, reached: 0, topSpeed: 0, respawns: 0, notFinite: 0, through: 0 };

  async function stint<T>(label: string, track: Track, script: (play: (seconds: number) => void) => T): Promise<T> {
    run.setTrack(track);
    const watch = new RideWatch(run);
    // A stream of its own, so that what happens on one track changes no other's input.
    const rider = randomRider(run, new Random(random.below(MAX_TRACK_SEED)));
    const result = await script((seconds) => {
      try {
        for (let left = Math.round(seconds / DRIVE_STEP); left > 0; left--) watch.step(rider.next().value);
      } catch (error) {
        failures.push(`${label}, step ${run.steps + 1}: ${String(error)}`);
      }
    });
    // After a body's first NaN, every step has one.
    for (const fault of [...watch.notFinite.slice(0, 1), ...watch.through]) failures.push(`${label}, ${fault}`);
    total.steps += run.steps;
    total.tracks++;
    total.reached += watch.reached;
    total.topSpeed = Math.max(total.topSpeed, watch.topSpeed);
    total.respawns += run.leader.respawns;
    total.notFinite += watch.notFinite.length;
    total.through += watch.through.length;
    return result;
  }

  try {
    for (const name of plan.builtIn) await stint(name, builtInTrack(name), (play) => play(plan.each));
    for (let i = 0; i < plan.generated; i++) {
      const request = { seed: random.below(MAX_TRACK_SEED) };
      await stint(`generated track ${request.seed}`, buildTrack(generateTrack(request)), (play) => play(plan.each));
    }
    const [before, after] = await stint(`${last.name}, the long run`, last, async (play) => {
      play(plan.filling);
      const filled = await takeCensus();
      play(plan.measured);
      return [filled, await takeCensus()];
    });
    const figures = {
      steps: total.steps,
      'route reached, %': Math.round((100 * total.reached) / total.tracks),
      'top speed, m/s': Math.round(total.topSpeed),
      respawns: total.respawns,
      'not finite': total.notFinite,
      through: total.through,
      ...growthFigures(before, after),
    };
    return { name: `${vehicle} on ${solver}`, figures, failures: [...failures, ...leaks(before, after)] };
  } finally {
    run.dispose();
  }
}
