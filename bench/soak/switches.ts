/** Switches solver, track and model again and again, and checks that nothing is left behind. */
import { buildColliders } from '../../src/colliders/colliders.js';
import { SAMPLES } from '../../src/colliders/samples/samples.js';
import { DriveRun } from '../../src/drive/run/drive-run.js';
import { otherSolver } from '../../src/drive/run/run-setup.js';
import { DROP_SHAPES } from '../../src/drive/sandbox/sandbox.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import { isFreed } from '../../src/core/test-freed.js';
import { createWorld } from '../../src/physics/create-world.js';
import { builtInTrack, TRACK_NAMES } from '../../src/track/built-in.js';
import { buildModelTrack } from '../../src/track/model/model-track.js';
import { packModel } from '../../src/track/model/track-model.js';
import type { Track } from '../../src/track/track.js';
import { growthFigures, leaks, takeCensus } from './census.js';
import type { Census } from './census.js';
import type { Check, Part, SoakOptions } from './part.js';
import { randomRider } from './random-rider.js';

/** Steps after each switch, so that what a solver makes on first use is made. */
const STEPS_BETWEEN = 20;
/** In metres above the vehicle, where a body is dropped. */
const DROP_HEIGHT = 4;
/** The dropped bodies are cleared at this many. A solver keeps room for the most bodies that it has held. */
const MOST_DROPPED = 20;

interface Switch {
  readonly name: string;
  readonly count: { readonly full: number; readonly short: number };
  /** Switches before the first count: Havok's memory must have been as large as the largest case needs. */
  readonly warmUp: number;
  make(run: DriveRun, index: number): Promise<void> | void;
}

const SWITCHES: readonly Switch[] = [
  {
    name: 'solver',
    count: { full: 200, short: 20 },
    warmUp: 20,
    make: (run) => run.apply({ type: 'solver', solver: otherSolver(run.leader.solver) }),
  },
  {
    name: 'track',
    count: { full: 50, short: 3 },
    warmUp: 2 * TRACK_NAMES.length,
    make: (run, index) => changeTrack(run, builtInTrack(TRACK_NAMES[index % TRACK_NAMES.length]), index),
  },
  {
    name: 'model',
    count: { full: 50, short: 3 },
    warmUp: 2 * SAMPLES.length,
    async make(run, index) {
      const { title, ground, build } = SAMPLES[index % SAMPLES.length];
      const model = packModel(ground ? 'ground' : 'prop', title, buildColliders(build()));
      await changeTrack(run, await buildModelTrack(model), index);
    },
  },
];

/** As on the page, both solvers get the track. They take turns to lead. */
async function changeTrack(run: DriveRun, track: Track, index: number): Promise<void> {
  run.restart(track, { solver: index % 2 === 0 ? 'havok' : 'custom' });
  await run.prepare();
}

export const switches: Part = {
  name: 'switches',
  title: 'Switches',
  async *run(options) {
    for (const kind of SWITCHES) yield await repeat(kind, options);
    yield await leaveTwinMode();
  },
};

/** The twin that is off must not keep the track that it was on. */
async function leaveTwinMode(): Promise<Check> {
  const home = builtInTrack('tube');
  const run = await DriveRun.create({ track: home, twin: true });
  run.setTrack({ ...home });
  const earlier = new WeakRef(run.leader.track);
  run.apply({ type: 'twin', on: false });
  run.setTrack(home);
  const failures = (await isFreed(earlier)) ? [] : ['the earlier track is still held'];
  run.dispose();
  return { name: 'twin off', figures: { switches: 1 }, failures };
}

async function repeat(kind: Switch, { seed, short }: SoakOptions): Promise<Check> {
  // Havok gets a scene from outside, as on the page, and so leaves its nodes where they can be counted.
  const { createHeadlessScene } = await import('../../src/physics/havok/headless-scene.js');
  const scene = createHeadlessScene();
  const home = builtInTrack('park');
  const run = await DriveRun.create({ track: home, makeWorld: (solver) => createWorld({ solver, scene }) });

  /**
   * Switches, and counts once both solvers are back at the same start. The switches count down, so that a warm-up and a
   * long run end with the very same moves.
   */
  async function censusAfter(count: number): Promise<Census> {
    for (let index = count - 1; index >= 0; index--) {
      const random = new Random(seed + index);
      const rider = randomRider(run, random);
      await kind.make(run, index);
      const position = vec3.addScaled(run.leader.body.position, vec3.Y, DROP_HEIGHT);
      if ((index + 1) % MOST_DROPPED === 0) run.apply({ type: 'clear' });
      run.apply({ type: 'add', shape: random.pick(DROP_SHAPES), position });
      if (random.next() < 0.25) run.apply({ type: 'vehicle', vehicle: run.leader.board ? 'ball' : 'board' });
      for (let step = 0; step < STEPS_BETWEEN; step++) run.step(rider.next().value);
    }
    await changeTrack(run, home, 0);
    return takeCensus({ 'Babylon meshes': scene.meshes.length, 'Babylon nodes': scene.transformNodes.length });
  }

  try {
    await run.prepare();
    await changeTrack(run, home, 0);
    const count = short ? kind.count.short : kind.count.full;
    const before = await censusAfter(short ? count : kind.warmUp);
    const after = await censusAfter(count);
    const shown = ['Havok bodies', 'Havok shapes', 'Babylon meshes', 'Babylon nodes'];
    const counts = Object.fromEntries(shown.map((name) => [name, `${before.counts[name]} to ${after.counts[name]}`]));
    const figures = { switches: count, ...counts, ...growthFigures(before, after) };
    return { name: kind.name, figures, failures: leaks(before, after) };
  } finally {
    run.dispose();
    scene.dispose();
  }
}
