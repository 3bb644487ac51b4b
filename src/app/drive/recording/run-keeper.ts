/** Sees that no run is lost: one that is replaced or left can be brought back, and one that is only lent comes back. */
import type { Recorder } from '../../../drive/recording/recorder.js';
import type { RunScript } from '../../../drive/recording/recording.js';
import { ScriptPlayer, usesBothSolvers } from '../../../drive/recording/replay.js';
import type { EndedRun } from '../../../drive/run/run-observer.js';
import { DEFAULT_STEP_RATE } from '../../../physics/clock.js';
import { buildTrack } from '../../../track/build-track.js';
import type { Track } from '../../../track/track.js';
import type { Draft } from '../../drafts/draft.js';
import { randomId } from '../../drafts/random-id.js';
import { keyName } from '../../input/actions.js';
import type { SceneContext } from '../../shell/scene.js';
import type { DriveHost } from '../drive-host.js';
import { describeRun, draftOf, runDraftSchema, scriptOf } from './run-draft.js';
import type { RunDraft } from './run-draft.js';
import { SlicedJob } from './sliced-job.js';

/** In steps, between two saves of the draft. */
const SAVE_INTERVAL = 2 * DEFAULT_STEP_RATE;

export class RunKeeper {
  readonly opened: Promise<void>;
  /** True while it is the keeper that changes the run. */
  driving = false;
  private readonly job: SlicedJob;
  private draft: Draft<RunDraft> | null = null;
  private id = randomId();
  /** Whether anybody has done anything in this run. */
  private used = false;
  /** The run that was last replaced, which comes back exactly and at once. Earlier ones are driven again. */
  private last: { readonly id: string; readonly run: EndedRun } | null = null;
  /** The person's own run, while a script is being driven in its place. */
  private lent: EndedRun | null = null;

  /** `clearStage` makes way for the drive, or throws. */
  constructor(
    private readonly context: SceneContext,
    private readonly host: DriveHost,
    private readonly recorder: Recorder,
    private readonly clearStage: () => void,
  ) {
    this.job = new SlicedJob(context);
    host.run.observe({
      onStep: (inputs, step) => {
        if (this.lent) return;
        const wasUsed = this.used;
        this.used ||= inputs.some((input) => Object.values(input).some((level) => level !== 0));
        if (this.used && (!wasUsed || step % SAVE_INTERVAL === 0)) this.draft?.changed();
      },
      onCommand: ({ type }) => {
        if (!this.driving) this.job.cancel();
        this.used ||= !this.lent && (type === 'add' || type === 'assemble');
      },
      beforeRestart: (ended) => this.driving || this.setAside(ended),
    });
    const save = (): void => void this.save();
    window.addEventListener('pagehide', save);
    document.addEventListener('visibilitychange', save);
    this.opened = this.open();
  }

  /** While it holds, nothing else may step the drive. */
  get busy(): boolean {
    return this.lent !== null;
  }

  /** Drives a script up to a step in place of the run, which then has that past. If that is cut short, nothing changes. */
  async driveTo(script: RunScript, track: Track, steps: number, label: string): Promise<boolean> {
    const { run } = this.host;
    this.giveBack();
    if (script.setup.solver === 'havok' || usesBothSolvers(script)) await this.host.settled;
    void this.save();
    const own = (this.lent = this.drive(() => run.restart(track, script.setup)));
    const player = new ScriptPlayer(script, null, run);
    let done = false;
    try {
      done = await this.job.run(label, steps, () => this.drive(() => player.step()));
    } finally {
      if (this.lent === own && !done) this.giveBack();
    }
    if (!done) return false;
    this.setAside(own);
    this.used = true;
    this.draft?.changed();
    return true;
  }

  /** Ends a `driveTo` that is under way, and puts the person's own run back. */
  giveBack(): void {
    const { lent } = this;
    if (!lent) return;
    this.job.cancel();
    this.drive(() => this.host.run.restore(lent));
    this.lent = null;
  }

  private async open(): Promise<void> {
    this.draft = await this.context.drafts.open({
      name: 'drive',
      schema: runDraftSchema,
      capture: () => (this.used && this.recorder.keepsTrack ? draftOf(this.id, this.recorder.script()) : null),
      describe: describeRun,
      restore: (draft) => this.restore(draft),
    });
    // The page opens ready to drive, and not in the middle of an old run.
    if (this.draft.kept) this.draft.discard();
  }

  private async save(): Promise<void> {
    if (this.used && !this.lent) this.draft?.changed();
    await this.draft?.flush();
  }

  /** `ended` is the run that the recorder holds, unless a script was being driven in it. */
  private setAside(ended: EndedRun): void {
    const own = this.lent ?? ended;
    if (this.used) {
      if (!this.lent) this.draft?.changed();
      if (own.track.file) this.draft?.discard();
      else this.context.drafts.offerUndo(`your run on ${own.track.title}`, () => this.resume(own));
      this.last = { id: this.id, run: own };
    }
    this.job.cancel();
    [this.id, this.used, this.lent] = [randomId(), false, null];
  }

  private resume(run: EndedRun): void {
    this.clearStage();
    this.host.run.restore(run);
    if (this.last?.run === run) this.last = null;
    this.used = true;
    this.context.playback.paused = true;
  }

  private async restore(draft: RunDraft): Promise<void> {
    const { playback, notices } = this.context;
    if (this.last?.id === draft.id) {
      this.resume(this.last.run);
    } else {
      const script = await scriptOf(draft);
      this.clearStage();
      playback.paused = true;
      const done = await this.driveTo(script, buildTrack(script.track), script.steps, 'Driving your run again');
      if (!done) throw new Error('it was interrupted');
    }
    this.id = draft.id;
    notices.flash(`Press ${keyName('pause')} to drive on.`);
  }

  private drive<T>(change: () => T): T {
    this.driving = true;
    try {
      return change();
    } finally {
      this.driving = false;
    }
  }
}
