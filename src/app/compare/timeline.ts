/**
 * A run that can be scrubbed. The past is shown from a log. To act in the past, both worlds are built again and given
 * the same inputs up to that step, as Havok has no snapshot that resumes exactly.
 */
import type { Pose } from '../../physics/world.js';
import { poseIn, PoseLog, RECORD } from './pose-log.js';
import type { StepInput, TwinRun } from './twin-run.js';

/** The records of a moment, and where each body's is. */
export class Moment {
  readonly records: Float32Array;
  /** The number that stands for the board among the bodies. */
  readonly board: number;
  /** In seconds. */
  time = 0;
  private readonly slots: Int32Array;
  private readonly perSide: number;

  constructor({ sides, moving, geometry }: TwinRun) {
    [this.board, this.perSide] = [geometry.length, moving.length + 1];
    this.slots = new Int32Array(geometry.length + 1).fill(-1);
    [...moving, this.board].forEach((body, slot) => (this.slots[body] = slot));
    this.records = new Float32Array(RECORD.size * this.perSide * sides.length);
  }

  /** For a body that moves. */
  recordOf(side: number, body: number): number {
    return side * this.perSide + this.slots[body];
  }

  pose(side: number, body: number): Pose {
    return poseIn(this.records, RECORD.size * this.recordOf(side, body));
  }

  speed(side: number, body: number): number {
    return this.records[RECORD.size * this.recordOf(side, body) + RECORD.speed];
  }
}

export class Timeline {
  /** The step to show. The run may have yet to get there. */
  position = 0;
  readonly log = new PoseLog();
  readonly moment: Moment;
  /** What was done in each step, by the number of steps before it. */
  private readonly inputs: StepInput[] = [];
  private rebuilding: Promise<void> | null = null;
  private disposed = false;

  constructor(
    public run: TwinRun,
    private readonly rebuild: () => Promise<TwinRun>,
  ) {
    this.moment = new Moment(run);
    this.record();
  }

  /** Whether the run has yet to reach the position. */
  get behind(): boolean {
    return this.rebuilding !== null || this.run.steps < this.position;
  }

  get inPast(): boolean {
    return this.position < this.log.end;
  }

  /** Whether a person has done anything to the scene. */
  get disturbed(): boolean {
    return this.inputs.some(({ hold, ride }) => hold ?? ride);
  }

  get input(): StepInput {
    return this.inputs[Math.min(this.position, this.inputs.length) - 1] ?? {};
  }

  /** Goes one step on. In the past, `input` is not used. */
  advance(input: StepInput): void {
    if (this.inPast) this.position++;
    else if (!this.behind) {
      this.inputs[this.position++] = input;
      this.simulate();
    }
  }

  /** Simulates toward the position for as long as `goOn` allows. A board that is there is left to coast. */
  catchUp(goOn: () => boolean): void {
    while (!this.rebuilding && this.run.steps < this.position && goOn()) {
      const ride = this.inputs.at(-1)?.ride;
      this.inputs[this.run.steps] ??= { ride: ride && { start: ride.start, controls: {} } };
      this.simulate();
    }
  }

  /** Makes the position the present, and drops what came after it. */
  branch(): Promise<void> {
    this.position = Math.min(this.position, this.log.end);
    this.inputs.length = this.position;
    this.log.forgetAfter(this.position);
    if (this.run.steps <= this.position) return Promise.resolve();
    return (this.rebuilding ??= this.rebuild().then((run) => {
      (this.disposed ? run : this.run).dispose();
      [this.run, this.rebuilding] = [run, null];
    }));
  }

  dispose(): void {
    this.disposed = true;
    this.run.dispose();
  }

  private simulate(): void {
    this.run.step(this.inputs[this.run.steps]);
    this.record();
  }

  private record(): void {
    const { sides, moving, boards, steps } = this.run;
    const bodies = sides.flatMap((side, i) => [...moving.map((index) => side.bodies[index]), boards.at(i)?.body]);
    this.log.push(steps, bodies);
  }
}
