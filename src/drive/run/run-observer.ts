import type { Track } from '../../track/track.js';
import type { Controls } from '../../vehicles/board-input.js';
import type { DriveState } from '../drive-state.js';
import type { Timeline } from '../rewind/timeline.js';
import type { Command } from './commands.js';
import type { RunSetup } from './run-setup.js';

/** Both sides at one moment. Each state's world names its solver. */
export interface Sides {
  readonly leader: DriveState;
  readonly twin: DriveState | null;
}

/** A run that another has replaced. `DriveRun.restore` takes it up again, once. */
export interface EndedRun {
  readonly track: Track;
  readonly start: RunSetup;
  readonly sides: Sides;
  readonly timeline: Timeline;
}

/** `step` counts the steps taken since the run started. All but `beforeRestart` are called once the thing is done. */
export interface RunObserver {
  /** One input for each person, rounded as it acted. The first step is 1. */
  onStep?(inputs: readonly Controls[], step: number): void;
  /** It came after step `step` and before the next. */
  onCommand?(command: Command, step: number): void;
  /** Play goes on from just after step `step`: later steps are gone, and so are the commands at `step` and later. */
  onRewind?(step: number): void;
  /** Just before any observer hears of the restart that has replaced `ended`. */
  beforeRestart?(ended: EndedRun): void;
  /** The run is at step 0 of `run.leader.track`, or where `restored` had come to. The `reset` command is no restart. */
  onRestart?(restored: EndedRun | null): void;
}
