/** One try at a lap, from a standing start. It watches a run from step 0, and never changes it. */
import { INPUT_WIDTH, inputRow, MAX_STEPS } from '../recording/recording.js';
import { Rows } from '../recording/rows.js';
import { pushVehicle, VEHICLE_WIDTH } from '../recording/vehicle-rows.js';
import type { Command } from '../run/commands.js';
import type { DriveRun } from '../run/drive-run.js';
import type { RunObserver } from '../run/run-observer.js';
import type { Controls } from '../../vehicles/board-input.js';
import { DRIVE_STEP } from '../drive-step.js';
import { InputError } from '../../core/input-error.js';
import { aidOfCommand, aidsOfSetup } from './aids.js';
import type { Aid } from './aids.js';
import { judgeStep, NO_PROGRESS, progressAt } from './gates.js';
import type { Progress, Sighting } from './gates.js';
import { SPARSE_STRIDE } from '../recording/sparse-rows.js';
import type { DrivenLap } from './lap.js';

export class Attempt implements RunObserver {
  progress: Progress = NO_PROGRESS;
  /** Stops watching the run. */
  readonly dispose: () => void;
  private readonly used: Set<Aid>;
  private readonly inputs = new Rows(INPUT_WIDTH);
  private readonly ghost = new Rows(VEHICLE_WIDTH);
  private readonly respawns: number[] = [];
  private seen: Sighting;

  constructor(private readonly run: DriveRun) {
    if (run.steps > 0) throw new InputError(`an attempt must begin with its run, not at step ${run.steps}`);
    this.used = new Set(aidsOfSetup(run.setup));
    this.seen = this.sight();
    pushVehicle(this.ghost, run.leader);
    this.dispose = run.observe(this);
  }

  get aids(): Aid[] {
    return [...this.used];
  }
  get finished(): boolean {
    return this.progress.time !== null;
  }
  /** Null unless it is finished, with no gate missed and no aid, and is short enough for a recording. */
  get lap(): DrivenLap | null {
    const { inputs, ghost, respawns } = this;
    const { time, splits, missed } = this.progress;
    if (time === null || missed !== null || this.used.size > 0 || time > MAX_STEPS * DRIVE_STEP) return null;
    return { time, splits, steps: inputs.length, ghost, inputs, respawns };
  }

  /** For what the run cannot see: who gave the input, and how fast time passed. */
  helpedBy(aid: Aid): void {
    if (!this.finished) this.used.add(aid);
  }

  onStep([input]: readonly Controls[], step: number): void {
    if (this.finished) return;
    const before = this.seen;
    this.seen = this.sight();
    this.progress = judgeStep(this.run.leader.track, this.progress, before, this.seen, step);
    if (this.used.size > 0 || step > MAX_STEPS) return;
    this.inputs.push(inputRow(input));
    if (step % SPARSE_STRIDE === 0 || this.finished) pushVehicle(this.ghost, this.run.leader);
  }

  onCommand(command: Command, step: number): void {
    const aid = aidOfCommand(command);
    if (aid) this.helpedBy(aid);
    if (command.type === 'respawn' && !this.finished) this.respawns.push(step);
    this.seen = this.sight();
  }

  onRewind(step: number): void {
    this.progress = progressAt(this.progress, step * DRIVE_STEP);
    this.helpedBy('rewind');
    this.seen = this.sight();
  }

  private sight(): Sighting {
    const { body, lapDistance, teleports } = this.run.leader;
    return { position: [...body.position], lapDistance, teleports };
  }
}
