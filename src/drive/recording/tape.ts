/** What a recorder has kept of one run. */
import { InputError } from '../../core/input-error.js';
import type { TrackFile } from '../../track/track-file.js';
import type { Controls } from '../../vehicles/board-input.js';
import type { Command } from '../run/commands.js';
import type { DriveRun } from '../run/drive-run.js';
import type { RunSetup } from '../run/run-setup.js';
import { BodyLog } from './body-log.js';
import { KEY_INTERVAL } from './body-paths.js';
import { inputRow, inputWidth, MAX_COMMANDS, stepHash } from './recording.js';
import type { Recording, RunScript, TimedCommand } from './recording.js';
import { Rows } from './rows.js';
import { sparseLength } from './sparse-rows.js';
import { pushVehicle, VEHICLE_WIDTH } from './vehicle-rows.js';

export const CANNOT_HOLD_MODEL = "A recording cannot hold a model or a crowd's map, so this run cannot be saved.";

export class Tape {
  readonly track: TrackFile | null;
  private readonly setup: RunSetup;
  private readonly inputs: Rows;
  private readonly hashes = new Rows(1);
  private readonly leader = new Rows(VEHICLE_WIDTH);
  private readonly twin = new Rows(VEHICLE_WIDTH);
  private readonly others: readonly Rows[];
  private readonly bodies = new BodyLog();
  private commands: TimedCommand[] = [];

  /** `run` is at step 0. */
  constructor(
    private readonly run: DriveRun,
    private readonly maxSteps: number,
  ) {
    this.track = run.leader.track.file;
    this.setup = run.start;
    this.inputs = new Rows(inputWidth(run.start));
    this.others = run.leader.riders.slice(1).map(() => new Rows(VEHICLE_WIDTH));
    this.look();
  }

  get steps(): number {
    return this.inputs.length;
  }
  get full(): boolean {
    return this.steps >= this.maxSteps || this.commands.length >= MAX_COMMANDS || this.bodies.full;
  }

  script(): RunScript {
    const { track, setup, steps } = this;
    if (!track) throw new InputError(CANNOT_HOLD_MODEL);
    const commands = this.commands.filter(({ step }) => step < steps);
    return { track, setup, steps, inputs: this.inputs.slice(), commands };
  }

  take(): Recording {
    return {
      ...this.script(),
      hashes: this.hashes.slice(),
      leader: this.leader.slice(),
      twin: this.twin.slice(),
      others: this.others.map((rows) => rows.slice()),
      bodies: this.bodies.copy(),
    };
  }

  addStep(inputs: readonly Controls[]): void {
    if (this.full) return;
    this.inputs.push(inputs.flatMap(inputRow));
    this.hashes.push([stepHash(this.run.leader.world)]);
    this.look();
  }

  addCommand(command: Command, step: number): void {
    if (!this.full) this.commands.push({ step, command });
  }

  /** The run shows that step. */
  cutAt(step: number): void {
    if (step > this.steps) return;
    for (const rows of [this.inputs, this.hashes]) rows.truncate(step);
    for (const rows of [this.leader, this.twin]) rows.truncate(step + 1);
    this.commands = this.commands.filter((each) => each.step < step);
    this.bodies.truncate(step);
    this.lookAtOthers();
  }

  private look(): void {
    const { leader, twin } = this.run;
    pushVehicle(this.leader, leader);
    this.lookAtOthers();
    if (twin) {
      while (this.twin.length < this.steps) pushVehicle(this.twin, null);
      pushVehicle(this.twin, twin);
    }
    if (this.steps % KEY_INTERVAL !== 0) return;
    const [led, twinned] = [leader, twin].map(
      (drive) => drive?.world.bodies.filter((it) => !drive.riders.some(({ body }) => body === it)) ?? [],
    );
    this.bodies.add(this.steps, led, twinned);
  }

  /** The last row is always of the last step, so each step replaces it until it falls on the stride. */
  private lookAtOthers(): void {
    const { leader } = this.run;
    this.others.forEach((rows, i) => {
      rows.truncate(sparseLength(this.steps) - 1);
      pushVehicle(rows, leader, leader.riders[i + 1]);
    });
  }
}
