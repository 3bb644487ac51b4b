/** Runs experiments away from the page, so that a slider or the picture never waits for a solver. */
import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import wasmUrl from '@babylonjs/havok/lib/esm/HavokPhysics.wasm?url';
import { expose } from 'comlink';
import { findExperiment } from '../../compare/lab/experiments.js';
import { runToCsv, runToJson } from '../../compare/lab/export.js';
import { LabRun } from '../../compare/lab/lab-run.js';
import { score } from '../../compare/lab/scoreboard.js';
import type { Score } from '../../compare/lab/scoreboard.js';
import type { LabSettings } from '../../compare/lab/settings.js';
import { exactHeadline, measureHeadline, SolverRun } from '../../compare/lab/solver-run.js';
import type { MakeWorld } from '../../compare/lab/solver-run.js';
import { createWorld } from '../../physics/create-world.js';
import type { SolverName } from '../../physics/world.js';
import { record } from './recording.js';
import type { Recording } from './recording.js';

/** A score, or without Havok the part of one that our solver gives. */
export type Result = Pick<Score, 'name' | 'unit' | 'rate' | 'exact' | 'custom' | 'customError'> & Partial<Score>;

export type FileFormat = 'csv' | 'json';

let havok: HavokPhysicsWithBindings | undefined;

const makeWorld: MakeWorld = (solver) => createWorld(solver === 'havok' ? { solver, havok } : { solver });

const api = {
  async loadHavok(): Promise<void> {
    const [response, { default: instantiate }] = await Promise.all([
      fetch(wasmUrl),
      import('@babylonjs/havok'),
      import('../../physics/havok/havok-solver.js'),
    ]);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    havok = await instantiate({ wasmBinary: await response.arrayBuffer() });
  },

  async record({ experiment, values, rate }: LabSettings, solver: SolverName): Promise<Recording> {
    const setup = findExperiment(experiment).setup(values);
    const run = SolverRun.start(await makeWorld(solver), setup, rate);
    try {
      return record(run);
    } finally {
      run.world.dispose();
    }
  },

  async score(settings: LabSettings, withHavok: boolean): Promise<Result> {
    if (withHavok) return score(settings, { makeWorld });
    const { experiment: name, values, rate } = settings;
    const experiment = findExperiment(name);
    const setup = experiment.setup(values);
    const [exact, custom] = [exactHeadline(setup, rate), await measureHeadline(setup, rate, () => makeWorld('custom'))];
    return { name, unit: experiment.headline.unit, rate, exact, custom, customError: Math.abs(custom - exact) };
  },

  async runFile(settings: LabSettings, format: FileFormat): Promise<string> {
    const run = await LabRun.create(settings, { makeWorld });
    try {
      while (!run.done) run.step();
      return format === 'csv' ? runToCsv(run) : runToJson(run);
    } finally {
      run.dispose();
    }
  },
};

export type LabWorker = typeof api;

expose(api);
