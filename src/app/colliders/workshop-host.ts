/** The model, its settings, and the colliders that a worker has built from them. A refusal changes none of the three. */
import { proxy } from 'comlink';
import type { Model } from '../../models/model.js';
import { SAMPLES } from '../../colliders/samples/samples.js';
import type { Sample } from '../../colliders/samples/samples.js';
import type { Draft } from '../drafts/draft.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { chooseModelFile } from './model-files.js';
import type { Outcome } from './outcome.js';
import { UNSCALED } from './scale-text.js';
import { DEFAULT_SETTINGS, readSettings } from './workshop-settings.js';
import type { Settings } from './workshop-settings.js';
import { Cancelled, WorkshopThread } from './workshop-thread.js';
import { WORK } from './workshop-work.js';
import type { Work } from './workshop-work.js';

export interface Source {
  readonly name: string;
  readonly sample: Sample | null;
  /** The sample's name, or the files that it was read from. */
  readonly origin: Work['model'];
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
  settings = DEFAULT_SETTINGS;
  /** What is on screen. It lags `settings` until the worker answers. */
  shown: { readonly source: Source; readonly outcome: Outcome } | null = null;
  job: Job | null = null;
  private readonly thread = new WorkshopThread();
  /** Files that have yet to be read, or the model to show. */
  private wanted: Source | readonly File[] | null = null;
  private working: Promise<void> | null = null;
  private draft: Draft<Work> | null = null;
  /** What is on screen, or before that what was kept. */
  private kept: Work | null = null;

  /** `changed` is called when anything here has changed. */
  constructor(
    private readonly context: Pick<SceneContext, 'address' | 'notices' | 'drafts'>,
    private readonly changed: () => void,
  ) {}

  /** Resolves when the first model is on screen, or has failed. It is the one that was left here, unless the address names a sample. */
  async start(): Promise<void> {
    const { address, notices, drafts } = this.context;
    this.draft = await drafts.open<Work>({
      name: 'workshop',
      schema: WORK,
      capture: () => this.kept,
      describe: ({ model }) =>
        typeof model === 'string' ? `the ${sampleNamed(model).title}` : chooseModelFile(model).name,
      restore: (work) => this.restore(work),
    });
    const kept = (this.kept = this.draft.kept);
    // A file was dropped meanwhile.
    if (this.wanted) return this.idle();
    const names = SAMPLES.map(({ name }) => name);
    const own = typeof kept?.model === 'object' && !address.get('sample') ? kept.model : null;
    const sample = sampleNamed(address.choice('sample', names, names[0]));
    const usual: Settings = sample.ground ? { ...DEFAULT_SETTINGS, fallback: 'triangles' } : DEFAULT_SETTINGS;
    const settings = own
      ? kept!.settings
      : kept?.model === sample.name
        ? { ...kept.settings, scale: UNSCALED, fit: usual.fit }
        : usual;
    this.settings = readSettings(address, settings, (text) => notices.warn(text));
    this.wanted = own ?? sampleSource(sample);
    await this.work();
  }

  /** Resolves when the draft is stored, and the page may be left. */
  async save(): Promise<void> {
    await this.draft?.flush();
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

  private async restore({ model, settings }: Work): Promise<void> {
    this.open(typeof model === 'string' ? sampleSource(sampleNamed(model)) : model);
    this.change(settings);
    await this.idle();
    if (this.shown?.source.origin !== model) throw new Error('it could not be opened');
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

  /** With nothing on screen yet, a person's own model makes way for a sample, and the address's settings for the defaults. */
  private revert(): void {
    if (this.shown) [this.wanted, this.settings] = [this.shown.source, this.shown.outcome.settings];
    else if (this.wanted && !('sample' in this.wanted && this.wanted.sample))
      [this.wanted, this.settings] = [sampleSource(SAMPLES[0]), DEFAULT_SETTINGS];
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
    if (this.wanted === files) this.wanted = { name, sample: null, origin: files, model };
  }

  private async build(source: Source, settings: Settings): Promise<void> {
    const job: Job = (this.job = { label: 'Building colliders', started: performance.now(), share: null });
    const onProgress = proxy((share: number) => void (job.share = share));
    const outcome = await this.thread.call(source.model, (remote) => remote.build(settings, onProgress));
    if (this.wanted !== source) return;
    if (typeof this.kept?.model === 'object' && this.kept.model !== source.origin) this.draft?.discard();
    this.kept = { model: source.origin, settings };
    this.draft?.changed();
    this.shown = { source, outcome: { ...outcome, settings } };
    this.changed();
  }
}

function sampleNamed(name: string): Sample {
  return SAMPLES.find((sample) => sample.name === name) ?? SAMPLES[0];
}

function sampleSource(sample: Sample): Source {
  return { name: sample.title, sample, origin: sample.name, model: sample.build() };
}
