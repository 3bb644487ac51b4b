/** Simulates a recording's inputs again, and compares each step with what was recorded. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import type { SolverName } from '../../physics/world.js';
import { buildTrack } from '../../track/build-track.js';
import { isSolverCommand } from '../run/commands.js';
import type { Command } from '../run/commands.js';
import { DriveRun } from '../run/drive-run.js';
import type { RunOptions } from '../run/drive-run.js';
import { inputCount } from '../run/run-setup.js';
import type { RunSetup } from '../run/run-setup.js';
import { inputAt, stepHash } from './recording.js';
import type { Recording, RunScript } from './recording.js';
import { leaderAt } from './vehicle-rows.js';

export interface Comparison {
  /** Simulated so far. */
  readonly steps: number;
  /** The first step after which any bit of any pose or velocity in the leader's world differs. */
  readonly firstDifference: number | null;
  /** Between the two vehicles, in metres, to the millimetre: the most, the step of that, and at the last step. */
  readonly distance: { readonly max: number; readonly maxStep: number | null; readonly final: number };
  /** Commands that could not act, such as a grab of a body that this run has lost. */
  readonly skippedCommands: number;
}

/** In metres: recorded positions are rounded to the millimetre on each axis, which is up to this far. */
const ROUNDING = 0.00087;

/** With a solver, the run is on that one alone from start to end. With none it is on whichever were recorded. */
function replaySetup({ setup }: Recording, solver: SolverName | null): RunSetup {
  return solver ? { ...setup, solver, twin: false } : setup;
}

export function usesBothSolvers({ setup, commands }: RunScript): boolean {
  const bringsOther = (command: Command): boolean =>
    command.type === 'twin' ? command.on : command.type === 'solver' && command.solver !== setup.solver;
  return setup.twin || commands.some(({ command }) => bringsOther(command));
}

/** In metres, to the millimetre, from where the recording has its leader after `step`. */
export function distanceFromRecorded(recording: Recording, step: number, position: Vec3): number {
  const apart = vec3.distance(position, leaderAt(recording, step).position);
  return apart > ROUNDING ? Math.round(apart * 1000) / 1000 : 0;
}

/** Gives a run the inputs and commands of a script. */
export class ScriptPlayer {
  /** Commands that could not act. */
  skippedCommands = 0;
  private nextCommand = 0;

  /** `run` has just started on the script's track. With a `solver`, no command takes it to the other. */
  constructor(
    private readonly script: RunScript,
    private readonly solver: SolverName | null,
    readonly run: DriveRun,
  ) {}

  step(): void {
    const { script, run } = this;
    const { commands } = script;
    while (commands[this.nextCommand]?.step === run.steps) this.apply(commands[this.nextCommand++].command);
    run.step(...Array.from({ length: inputCount(script.setup) }, (_, i) => inputAt(script, run.steps + 1, i)));
  }

  private apply(command: Command): void {
    if (this.solver && isSolverCommand(command)) return;
    try {
      this.run.apply(command);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.skippedCommands++;
    }
  }
}

export class Replay extends ScriptPlayer {
  private firstDifference: number | null = null;
  private distance: Comparison['distance'] = { max: 0, maxStep: null, final: 0 };

  /** On a run of its own, which the caller disposes of. */
  static async start(
    recording: Recording,
    solver: SolverName | null,
    makeWorld?: RunOptions['makeWorld'],
  ): Promise<Replay> {
    const track = buildTrack(recording.track);
    const run = await DriveRun.create({ ...replaySetup(recording, solver), track, makeWorld });
    try {
      if (!solver && usesBothSolvers(recording)) await run.prepare();
    } catch (error) {
      run.dispose();
      throw error;
    }
    return new Replay(recording, solver, run);
  }

  /** `run` has just started on the recording's track, with `replaySetup`. */
  constructor(
    private readonly recording: Recording,
    solver: SolverName | null,
    run: DriveRun,
  ) {
    super(recording, solver, run);
  }

  get done(): boolean {
    return this.run.steps >= this.recording.steps;
  }
  get comparison(): Comparison {
    const { firstDifference, distance, skippedCommands } = this;
    return { steps: this.run.steps, firstDifference, distance, skippedCommands };
  }

  override step(): void {
    super.step();
    this.compare(this.run.steps);
  }

  private compare(step: number): void {
    const { world, body } = this.run.leader;
    if (this.firstDifference === null && stepHash(world) !== this.recording.hashes.at(step - 1, 0)) {
      this.firstDifference = step;
    }
    const final = distanceFromRecorded(this.recording, step, body.position);
    this.distance = final > this.distance.max ? { max: final, maxStep: step, final } : { ...this.distance, final };
  }
}

export async function replayRecording(recording: Recording, solver: SolverName | null = null): Promise<Comparison> {
  const replay = await Replay.start(recording, solver);
  try {
    while (!replay.done) replay.step();
    return replay.comparison;
  } finally {
    replay.run.dispose();
  }
}
