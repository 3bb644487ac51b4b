import type { Controls } from '../../vehicles/board-input.js';
import { InputError } from '../../core/input-error.js';
import type { Command } from '../run/commands.js';
import type { DriveRun, RunObserver } from '../run/drive-run.js';
import { BodyLog } from './body-log.js';
import { KEY_INTERVAL } from './body-paths.js';
import { INPUT_WIDTH, inputRow, MAX_COMMANDS, MAX_STEPS, stepHash } from './recording.js';
import type { Recording, TimedCommand } from './recording.js';
import { Rows } from './rows.js';
import { pushVehicle, VEHICLE_WIDTH } from './vehicle-rows.js';

export const CANNOT_HOLD_MODEL = "A recording cannot hold a model or a crowd's map, so this run cannot be saved.";

/** Records a run from its start until it is full. A rewind cuts the recording, and a restart begins it again. */
export class Recorder implements RunObserver {
  private readonly inputs = new Rows(INPUT_WIDTH);
  private readonly hashes = new Rows(1);
  private readonly leader = new Rows(VEHICLE_WIDTH);
  private readonly twin = new Rows(VEHICLE_WIDTH);
  private commands: TimedCommand[] = [];
  private bodies = new BodyLog();

  constructor(
    private readonly run: DriveRun,
    private readonly maxSteps = MAX_STEPS,
  ) {
    if (run.steps > 0) throw new InputError(`a recording must begin with its run, not at step ${run.steps}`);
    this.look();
    run.observe(this);
  }

  get steps(): number {
    return this.inputs.length;
  }
  get full(): boolean {
    return this.steps >= this.maxSteps || this.commands.length >= MAX_COMMANDS || this.bodies.full;
  }

  /** The run so far, as a copy that later steps leave alone. */
  take(): Recording {
    const { run, steps } = this;
    const { file } = run.leader.track;
    if (!file) throw new InputError(CANNOT_HOLD_MODEL);
    return {
      track: file,
      setup: run.start,
      steps,
      inputs: this.inputs.slice(),
      commands: this.commands.filter(({ step }) => step < steps),
      hashes: this.hashes.slice(),
      leader: this.leader.slice(),
      twin: this.twin.slice(),
      bodies: this.bodies.copy(),
    };
  }

  onStep(input: Controls): void {
    if (this.full) return;
    this.inputs.push(inputRow(input));
    this.hashes.push([stepHash(this.run.leader.world)]);
    this.look();
  }

  onCommand(command: Command, step: number): void {
    if (!this.full) this.commands.push({ step, command });
  }

  onRewind(step: number): void {
    if (step > this.steps) return;
    for (const rows of [this.inputs, this.hashes]) rows.truncate(step);
    for (const rows of [this.leader, this.twin]) rows.truncate(step + 1);
    this.commands = this.commands.filter((each) => each.step < step);
    this.bodies.truncate(step);
  }

  onRestart(): void {
    for (const rows of [this.inputs, this.hashes, this.leader, this.twin]) rows.truncate(0);
    this.commands = [];
    this.bodies = new BodyLog();
    this.look();
  }

  private look(): void {
    const { leader, twin } = this.run;
    pushVehicle(this.leader, leader);
    if (twin) {
      while (this.twin.length < this.steps) pushVehicle(this.twin, null);
      pushVehicle(this.twin, twin);
    }
    if (this.steps % KEY_INTERVAL !== 0) return;
    const [led, twinned] = [leader, twin].map((drive) => drive?.world.bodies.filter((it) => it !== drive.body) ?? []);
    this.bodies.add(this.steps, led, twinned);
  }
}
