/** The model, its settings, and the colliders that a worker has built from them. A refusal changes none of the three. */
import { proxy } from 'comlink';
import type { Model } from '../../models/model.js';
import { SAMPLES } from '../../colliders/samples/samples.js';
import type { Sample } from '../../colliders/samples/samples.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { chooseModelFile } from './model-files.js';
import type { Outcome } from './outcome.js';
import { UNSCALED } from './scale-text.js';
import { DEFAULT_SETTINGS, readSettings } from './workshop-settings.js';
import type { Settings } from './workshop-settings.js';
import { Cancelled, WorkshopThread } from './workshop-thread.js';

export interface Source {
  readonly name: string;
  readonly sample: Sample | null;
  readonly model: Model;
}

export interface Job {
  readonly label: string;
  /** By `performance.now`. */
  readonly started: number;
  /** From 0 to 1, or `null` until the worker says. */
  share: number | null;
}

/** In milliseconds. Work that has run longer is shown, and is given up for a newer wish; shorter work is waited for. */
export const SLOW_JOB = 400;

export class WorkshopHost {
  settings: Settings;
  /** What is on screen. It lags `settings` until the worker answers. */
  shown: { readonly source: Source; readonly outcome: Outcome } | null = null;
  job: Job | null = null;
  /** Resolves when the first model is on screen, or has failed. */
  readonly settled: Promise<void>;
  private readonly thread = new WorkshopThread();
  /** Files that have yet to be read, or the model to show. */
  private wanted: Source | readonly File[] | null = null;
  private working: Promise<void> | null = null;

  /** `changed` is called when anything here has changed. */
  constructor(
    private readonly context: Pick<SceneContext, 'address' | 'notices'>,
    private readonly changed: () => void,
  ) {
    const { address, notices } = context;
    this.settings = readSettings(address, (text) => notices.warn(text));
    const names = SAMPLES.map(({ name }) => name);
    const sample = SAMPLES[names.indexOf(address.choice('sample', names, names[0]))];
    if (sample.ground) this.settings = { ...this.settings, fallback: 'triangles' };
    this.wanted = sampleSource(sample);
    this.settled = this.work();
  }

  get busy(): boolean {
    return this.working !== null;
  }

  /** Whether another model is on its way. */
  get opening(): boolean {
    return this.wanted !== this.shown?.source;
  }

  /** Resolves when the colliders on screen are those of the settings. */
  async idle(): Promise<void> {
    await this.working;
  }

  openSample(sample: Sample): void {
    this.open(sampleSource(sample));
  }

  /** After a model of a person's own it is the first. */
  openNextSample(): void {
    const index = SAMPLES.findIndex((sample) => sample === this.shown?.source.sample);
    this.openSample(SAMPLES[(index + 1) % SAMPLES.length]);
  }

  /** A list of files is a model with its side files. */
  open(wanted: Source | readonly File[]): void {
    this.wanted = wanted;
    // A fit would put a lid on a sample of ground, so it has a fallback of its own, which ends with it.
    const usual = this.shown?.source.sample?.ground ? DEFAULT_SETTINGS.fallback : this.settings.fallback;
    const fallback = 'model' in wanted && wanted.sample?.ground ? 'triangles' : usual;
    this.settings = { ...this.settings, scale: UNSCALED, fit: 'file', fallback };
    if (this.isSlow()) this.thread.stop();
    this.restart();
  }

  change(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.restart();
  }

  cancel(): void {
    if (!this.job) return;
    this.revert();
    this.thread.stop();
  }

  private isSlow(): boolean {
    return this.job !== null && performance.now() - this.job.started > SLOW_JOB;
  }

  private restart(): void {
    // A fresh worker needs time to load, so one that has shown no progress may only be starting.
    if (this.isSlow() && this.job?.share !== null) this.thread.stop();
    void this.work();
    this.changed();
  }

  /** With nothing on screen yet, the address's settings make way for the defaults, once. */
  private revert(): void {
    if (this.shown) [this.wanted, this.settings] = [this.shown.source, this.shown.outcome.settings];
    else if (this.settings === DEFAULT_SETTINGS) this.wanted = null;
    else this.settings = DEFAULT_SETTINGS;
  }

  /** One job at a time: the values that a handle passes meanwhile are skipped. */
  private work(): Promise<void> {
    this.working ??= this.catchUp().finally(() => {
      [this.working, this.job] = [null, null];
      this.changed();
    });
    return this.working;
  }

  private async catchUp(): Promise<void> {
    while (this.wanted && (this.wanted !== this.shown?.source || this.settings !== this.shown.outcome.settings)) {
      const { wanted } = this;
      const name = 'model' in wanted ? wanted.name : chooseModelFile(wanted).name;
      try {
        await ('model' in wanted ? this.build(wanted, this.settings) : this.read(name, wanted));
      } catch (error) {
        if (error instanceof Cancelled) continue;
        const message = messageOf(error);
        this.context.notices.warn(message.includes(name) ? message : `${name}: ${message}`);
        if (this.wanted === wanted) this.revert();
      }
    }
  }

  private async read(name: string, files: readonly File[]): Promise<void> {
    this.job = { label: `Reading ${name}`, started: performance.now(), share: null };
    const model = await this.thread.call(null, (remote) => remote.read(files));
    if (this.wanted === files) this.wanted = { name, sample: null, model };
  }

  private async build(source: Source, settings: Settings): Promise<void> {
    const job: Job = (this.job = { label: 'Building colliders', started: performance.now(), share: null });
    const onProgress = proxy((share: number) => void (job.share = share));
    const outcome = await this.thread.call(source.model, (remote) => remote.build(settings, onProgress));
    if (this.wanted !== source) return;
    this.shown = { source, outcome: { ...outcome, settings } };
    this.changed();
  }
}

function sampleSource(sample: Sample): Source {
  return { name: sample.title, sample, model: sample.build() };
}
