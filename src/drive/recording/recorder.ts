import { InputError } from '../../core/input-error.js';
import type { DriveRun } from '../run/drive-run.js';
import type { EndedRun } from '../run/run-observer.js';
import { MAX_STEPS } from './recording.js';
import type { Recording, RunScript } from './recording.js';
import { Tape } from './tape.js';

/** Records a run from its start until it is full. A rewind cuts the recording, and a restart begins it again. */
export class Recorder {
  private tape: Tape;

  constructor(run: DriveRun, maxSteps = MAX_STEPS) {
    if (run.steps > 0) throw new InputError(`a recording must begin with its run, not at step ${run.steps}`);
    const ended = new WeakMap<EndedRun, Tape>();
    this.tape = new Tape(run, maxSteps);
    run.observe({
      onStep: (inputs) => this.tape.addStep(inputs),
      onCommand: (command, step) => this.tape.addCommand(command, step),
      onRewind: (step) => this.tape.cutAt(step),
      beforeRestart: (last) => ended.set(last, this.tape),
      onRestart: (restored) => (this.tape = (restored && ended.get(restored)) ?? new Tape(run, maxSteps)),
    });
  }

  get steps(): number {
    return this.tape.steps;
  }
  get full(): boolean {
    return this.tape.full;
  }

  /** A track made from a model or a map has no file, and without one `take` and `script` refuse. */
  get keepsTrack(): boolean {
    return this.tape.track !== null;
  }

  /** The run so far, as a copy that later steps leave alone. */
  take(): Recording {
    return this.tape.take();
  }

  /** Only what was asked, which is much less to copy. */
  script(): RunScript {
    return this.tape.script();
  }
}
