/** Runs experiments away from the page, so that a slider or the picture never waits for a solver. */
import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import { expose } from 'comlink';
import { findExperiment } from '../../compare/lab/experiments.js';
import { score, scoreWithoutHavok } from '../../compare/lab/scoreboard.js';
import type { Result } from '../../compare/lab/scoreboard.js';
import type { LabSettings } from '../../compare/lab/settings.js';
import { SolverRun } from '../../compare/lab/solver-run.js';
import type { MakeWorld } from '../../compare/lab/solver-run.js';
import { createWorld } from '../../physics/create-world.js';
import type { SolverName } from '../../physics/world.js';
import { loadWorkerHavok } from '../shell/worker-havok.js';
import { record } from './recording.js';
import type { Recording } from './recording.js';

let havok: HavokPhysicsWithBindings | undefined;

const makeWorld: MakeWorld = (solver) => createWorld(solver === 'havok' ? { solver, havok } : { solver });

const api = {
  async loadHavok(): Promise<void> {
    havok = await loadWorkerHavok();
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

  score(settings: LabSettings, withHavok: boolean): Promise<Result> {
    return (withHavok ? score : scoreWithoutHavok)(settings, { makeWorld });
  },
};

export type LabWorker = typeof api;

expose(api);
