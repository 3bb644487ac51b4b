/**
 * The last minute of a run, kept in two ways. Frames hold what was seen on each side, for scrubbing and for resuming
 * on Havok. Keyframes of our solver, with the inputs and commands since, bring back any step of it bit for bit.
 */
import type { Controls } from '../../vehicles/board-input.js';
import type { DriveSession, DriveState } from '../drive-session.js';
import { DEFAULT_STEP_RATE } from '../../physics/clock.js';
import type { SolverName } from '../../physics/world.js';
import { applyToDrive, isSolverCommand } from '../run/commands.js';
import type { Command, DriveCommand } from '../run/commands.js';
import { captureFrame } from './frames.js';
import type { RewindFrame } from './frames.js';

export const REWIND_SECONDS = 60;
export const REWIND_STEPS = REWIND_SECONDS * DEFAULT_STEP_RATE;
/** Steps between keyframes, which is the most that resuming has to simulate. */
export const KEYFRAME_INTERVAL = 120;
/** Bodies that a side may store for each step. With more, frames are taken less often and memory stays the same. */
const BODIES_PER_STEP = 64;
/** A board's memory and laps take as much room as this many bodies. */
const BODIES_PER_RIDER = 32;

/** The run just after a step, before any command that followed it. */
export interface Moment {
  readonly step: number;
  readonly leader: RewindFrame;
  readonly twin: RewindFrame | null;
}

/** One step, and the commands that came before it. */
interface Move {
  readonly commands: readonly DriveCommand[];
  readonly inputs: readonly Controls[];
}

/** A stretch of the run in which no solver changes its part. */
interface Chapter {
  /** Our solver's side at the first moment, if it had one. */
  readonly keyframe: DriveState | null;
  /** Never empty. */
  readonly moments: Moment[];
  readonly moves: Move[];
}

const NO_COMMANDS: readonly DriveCommand[] = [];

export class Timeline {
  private readonly chapters: Chapter[] = [];
  private pending: DriveCommand[] = [];
  private solversChanged = false;
  private steps = 0;

  constructor(leader: DriveSession, twin: DriveSession | null) {
    this.openChapter(leader, twin, null);
  }

  /** The earliest step that can be shown. */
  get first(): number {
    return this.chapters[0].moments[0].step;
  }
  /** Steps taken since the run started. */
  get last(): number {
    return this.steps;
  }
  /** Which solver leads from the earliest step, and from each later one at which that changes. */
  get leaders(): { readonly step: number; readonly solver: SolverName }[] {
    const starts = this.chapters.map(({ moments: [{ step, leader }] }) => ({ step, solver: leader.solver }));
    return starts.filter(({ solver }, i) => i === 0 || solver !== starts[i - 1].solver);
  }
  /** What is kept: the memory that it takes goes with these counts. */
  get size(): { readonly keyframes: number; readonly moments: number; readonly poseBytes: number } {
    const moments = this.chapters.flatMap((chapter) => chapter.moments);
    return {
      keyframes: this.chapters.filter((chapter) => chapter.keyframe).length,
      moments: moments.length,
      poseBytes: moments.reduce((sum, it) => sum + it.leader.rows.byteLength + (it.twin?.rows.byteLength ?? 0), 0),
    };
  }

  noteCommand(command: Command): void {
    if (isSolverCommand(command)) this.solversChanged = true;
    else this.pending.push(command);
  }

  noteStep(inputs: readonly Controls[], leader: DriveSession, twin: DriveSession | null): void {
    const { moments, moves } = this.chapters[this.chapters.length - 1];
    const latest = moments[moments.length - 1];
    this.steps++;
    moves.push({ commands: this.pending.length > 0 ? this.pending.splice(0) : NO_COMMANDS, inputs });
    if (this.solversChanged || moves.length >= KEYFRAME_INTERVAL) this.openChapter(leader, twin, latest);
    else if ((this.steps - latest.step) * BODIES_PER_STEP >= sizeOf(latest.leader)) {
      moments.push(this.takeMoment(leader, twin, latest));
    }
    while (this.chapters.length > 1 && this.chapters[1].moments[0].step <= this.steps - REWIND_STEPS) {
      this.chapters.shift();
    }
  }

  /** The latest moment kept at or before `step`, or else the first. */
  momentAt(step: number): Moment {
    const { moments } = this.chapters[this.chapterIndex(step)];
    return moments.findLast((moment) => moment.step <= step) ?? moments[0];
  }

  /** Drops all that came after a moment which the drives now show, and makes our solver's side exactly as it was. */
  cutAt({ step }: Moment, leader: DriveSession, twin: DriveSession | null): void {
    const index = this.chapterIndex(step);
    const { keyframe, moments, moves } = this.chapters[index];
    this.chapters.splice(index + 1);
    moments.splice(moments.findLastIndex((moment) => moment.step <= step) + 1);
    moves.splice(step - moments[0].step);
    this.steps = step;
    this.pending = [];
    this.solversChanged = false;

    const ours = ourSide(leader, twin);
    if (!ours || !keyframe) return;
    ours.goTo(keyframe, 'custom');
    for (const { commands, inputs } of moves) {
      for (const command of commands) applyToDrive(ours, command);
      ours.advance(inputs);
    }
  }

  private chapterIndex(step: number): number {
    return Math.max(
      0,
      this.chapters.findLastIndex(({ moments }) => moments[0].step <= step),
    );
  }

  private openChapter(leader: DriveSession, twin: DriveSession | null, latest: Moment | null): void {
    const keyframe = ourSide(leader, twin)?.save() ?? null;
    this.chapters.push({ keyframe, moments: [this.takeMoment(leader, twin, latest)], moves: [] });
    this.solversChanged = false;
  }

  private takeMoment(leader: DriveSession, twin: DriveSession | null, latest: Moment | null): Moment {
    return {
      step: this.steps,
      leader: captureFrame(leader, latest?.leader ?? null),
      twin: twin && captureFrame(twin, latest?.twin ?? null),
    };
  }
}

function sizeOf({ roster, vehicles }: RewindFrame): number {
  return roster.movers + BODIES_PER_RIDER * (vehicles.length - 1);
}

function ourSide(leader: DriveSession, twin: DriveSession | null): DriveSession | undefined {
  return [leader, twin].find((drive): drive is DriveSession => drive?.solver === 'custom');
}
