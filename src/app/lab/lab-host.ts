/** The lab's settings, and everything that its workers have computed from them. */
import { wrap } from 'comlink';
import type { Experiment, Setup } from '../../compare/lab/experiment.js';
import { findExperiment } from '../../compare/lab/experiments.js';
import { allSettings, atSweepRates } from '../../compare/lab/scoreboard.js';
import type { Result } from '../../compare/lab/scoreboard.js';
import type { LabSettings } from '../../compare/lab/settings.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import type { WorkerTask } from '../shell/worker-call.js';
import { readSettings, writeSettings } from './lab-address.js';
import type { LabWorker } from './lab-worker.js';
import type { Recording } from './recording.js';
import { ScoreQueue } from './score-queue.js';

/** An experiment, run to its end. */
export interface RecordedRun {
  readonly settings: LabSettings;
  readonly experiment: Experiment;
  readonly setup: Setup;
  readonly sides: { readonly custom: Recording; readonly havok?: Recording };
}

type Call = <T>(task: WorkerTask<LabWorker, T>) => Promise<T>;

/** A worker that fails to load answers nothing, so each call also listens for that. */
function startWorker(): Call {
  const worker = new Worker(new URL('./lab-worker.ts', import.meta.url), { type: 'module' });
  const remote = wrap<LabWorker>(worker);
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | null = null;
  worker.addEventListener('error', ({ message }) => {
    failure = new Error(message || 'its worker did not load; reload the page to try again');
    for (const reject of waiting) reject(failure);
  });
  return (task) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      waiting.add(reject);
      void task(remote)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
}

export class LabHost {
  settings: LabSettings;
  /** The newest run. It lags `settings` until the worker answers. */
  recorded: RecordedRun | null = null;
  havok: 'loading' | 'ready' | 'failed' = 'loading';
  readonly headline: ScoreQueue;
  readonly sweep: ScoreQueue;
  readonly scoreboard: ScoreQueue;
  /** Resolves once the first experiment has its run and its headline, on every solver that there is. */
  readonly settled: Promise<void>;
  // Two workers, so that a slider's run does not queue behind a scoreboard.
  private readonly recorder = startWorker();
  private readonly scorer = startWorker();
  private readonly havokLoaded: Promise<void>;
  private recording: Promise<void> | null = null;

  /** `changed` is called when anything here has changed. */
  constructor(
    private readonly context: SceneContext,
    private readonly changed: () => void,
  ) {
    this.settings = readSettings(context.address, (text) => context.notices.warn(text));
    writeSettings(context.address, this.settings, this.settings);
    this.havokLoaded = this.loadHavok();
    const queue = (): ScoreQueue =>
      new ScoreQueue({ score: (settings) => this.score(settings), changed, fail: (error) => this.fail(error) });
    [this.headline, this.sweep, this.scoreboard] = [queue(), queue(), queue()];
    void this.record();
    this.settled = Promise.all([this.havokLoaded.then(() => this.record()), this.headline.run([this.settings])]).then(
      () => undefined,
    );
  }

  get experiment(): Experiment {
    return findExperiment(this.settings.experiment);
  }

  /** Whether the run or the headline has yet to catch up with the settings. */
  get busy(): boolean {
    return this.recording !== null || this.headline.running;
  }

  change(settings: LabSettings): void {
    writeSettings(this.context.address, settings, this.settings);
    this.settings = settings;
    void this.record();
    void this.headline.run([settings]);
    this.changed();
  }

  /** Brings the list that is on show up to date. The other is dropped once the settings have left it behind. */
  want(list: 'sweep' | 'scoreboard' | null): void {
    const lists = { sweep: atSweepRates(this.settings), scoreboard: allSettings(this.settings.rate) };
    for (const name of ['sweep', 'scoreboard'] as const) {
      if (name === list) void this[name].run(lists[name]);
      else this[name].cancelUnless(lists[name]);
    }
  }

  fail(error: unknown): void {
    this.context.notices.warn(`The lab could not run this: ${messageOf(error)}.`);
  }

  private async score(settings: LabSettings): Promise<Result> {
    await this.havokLoaded;
    return this.scorer((remote) => remote.score(settings, this.havok === 'ready'));
  }

  /** After the page's own copy, whose download shows progress and leaves the file in the cache. */
  private async loadHavok(): Promise<void> {
    let loaded = (await this.context.havok) !== null;
    try {
      if (loaded) await Promise.all([this.recorder, this.scorer].map((call) => call((remote) => remote.loadHavok())));
    } catch (error) {
      loaded = false;
      this.context.notices.warn(`Havok failed to load (${messageOf(error)}). Our solver still works.`);
    }
    this.havok = loaded ? 'ready' : 'failed';
    this.changed();
  }

  /** One run at a time: the values that a slider passes meanwhile are skipped. */
  private record(): Promise<void> {
    this.recording ??= this.catchUp().finally(() => {
      this.recording = null;
      this.changed();
    });
    return this.recording;
  }

  private async catchUp(): Promise<void> {
    let [settings, withHavok]: [LabSettings | null, boolean] = [null, false];
    while (settings !== this.settings || withHavok !== (this.havok === 'ready')) {
      [settings, withHavok] = [this.settings, this.havok === 'ready'];
      this.recorded = await this.recordRun(settings, withHavok).catch((error: unknown) => {
        this.fail(error);
        return null;
      });
      this.changed();
    }
  }

  private async recordRun(settings: LabSettings, withHavok: boolean): Promise<RecordedRun> {
    const custom = await this.recorder((remote) => remote.record(settings, 'custom'));
    const havok = withHavok ? await this.recorder((remote) => remote.record(settings, 'havok')) : undefined;
    const experiment = findExperiment(settings.experiment);
    return { settings, experiment, setup: experiment.setup(settings.values), sides: { custom, havok } };
  }
}
