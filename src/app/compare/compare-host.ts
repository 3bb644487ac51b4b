/** Which scene is compared and with what settings: its file, its run and its report. */
import { proxy } from 'comlink';
import * as v from 'valibot';
import { BUILT_IN_SCENES, findBuiltInScene } from '../../compare/scene/built-in/built-in-scenes.js';
import type { BuiltInScene } from '../../compare/scene/built-in/scene-builder.js';
import { RATE, SECONDS } from '../../compare/scene/comparison.js';
import type { PhysicsScene } from '../../compare/scene/physics-scene.js';
import type { ComparisonReport } from '../../compare/scene/report.js';
import { inFile } from '../../core/input-error.js';
import { chooseModelFile } from '../colliders/model-files.js';
import type { Draft } from '../drafts/draft.js';
import { copyOf } from '../drafts/file-copies.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { callOnce } from '../shell/worker-call.js';
import type { WorkerTask } from '../shell/worker-call.js';
import type { Piece } from './appearance/appearance.js';
import { withColliders } from './appearance/collider-pieces.js';
import type { CompareWorker } from './compare-worker.js';
import { Timeline } from './timeline.js';
import { TwinRun } from './twin-run.js';

export const RATES = ['30', '60', '120', '240', '480'] as const;

type Origin = BuiltInScene | readonly File[];

export interface Subject {
  readonly origin: Origin;
  readonly title: string;
  readonly about: string;
  readonly scene: PhysicsScene;
  readonly pieces: readonly Piece[];
  readonly notes: readonly string[];
  readonly view: BuiltInScene['view'];
}

/** In radians, for a file with no camera. */
const USUAL_VIEW = { yaw: 0.5, pitch: 0.35 } as const;
/** In radians. A file's camera gives the side to look from, but the ground must be seen from above. */
const MIN_PITCH = 0.2;
const FILES = v.object({ files: v.pipe(v.array(v.file()), v.minLength(1)) });

function inWorker<Result>(task: WorkerTask<CompareWorker, Result>, signal: AbortSignal): Promise<Result> {
  return callOnce(new Worker(new URL('./compare-worker.ts', import.meta.url), { type: 'module' }), task, signal);
}

async function subjectOf(origin: Origin, signal: AbortSignal): Promise<Subject> {
  if ('build' in origin) {
    const [scene, { title, about, view }] = [origin.build(), origin];
    return { origin, title, about, view, scene, pieces: withColliders(scene, []), notes: [] };
  }
  const { scene, pieces, notes, seenFrom } = await inWorker((worker) => worker.read(origin.map(copyOf)), signal);
  return {
    origin,
    title: chooseModelFile(origin).name,
    about: scene.offset ? 'This model states no physics, so its colliders are dropped on a floor.' : '',
    view: seenFrom
      ? { yaw: Math.atan2(seenFrom[0], seenFrom[2]), pitch: Math.max(MIN_PITCH, Math.asin(seenFrom[1])) }
      : USUAL_VIEW,
    scene,
    pieces: withColliders(scene, pieces),
    notes: [...scene.warnings, ...notes],
  };
}

export class CompareHost {
  shown: { readonly subject: Subject; readonly timeline: Timeline } | null = null;
  /** A person's own model with its side files. They are kept while one of our scenes is shown. */
  files: readonly File[] | null = null;
  rate: number;
  seconds: number = SECONDS.default;
  report: ComparisonReport | null = null;
  /** From 0 to 1, or null while no report is being made. */
  progress: number | null = null;
  loading: AbortController | null = null;
  private reporting = new AbortController();
  private draft: Draft<{ files: readonly File[] }> | null = null;

  /** `changed` is called when anything here has changed. */
  constructor(
    private readonly context: SceneContext,
    private readonly changed: () => void,
  ) {
    this.rate = Number(context.address.choice<string>('rate', RATES, String(RATE.default)));
  }

  /** Shows the file that was left here, unless the address names one of our scenes. */
  async start(): Promise<void> {
    const { address, drafts } = this.context;
    this.draft = await drafts.open<{ files: readonly File[] }>({
      name: 'compare',
      schema: FILES,
      capture: () => this.files && { files: this.files },
      describe: ({ files }) => chooseModelFile(files).name,
      restore: ({ files }) => this.load(files),
    });
    // A file may have been dropped meanwhile.
    if (this.files) return this.draft.changed();
    this.files = this.draft.kept?.files ?? null;
    if (this.loading) return;
    if (this.files && !address.get('sample')) await this.open(this.files);
    if (this.shown ?? this.loading) return;
    const names = BUILT_IN_SCENES.map(({ name }) => name);
    await this.open(findBuiltInScene(address.choice('sample', names, names[0]))!);
  }

  /** If it fails, the page says why and keeps the scene that it had. */
  async open(origin: Origin): Promise<void> {
    await this.load(origin).catch((error: unknown) => this.context.notices.warn(messageOf(error)));
  }

  async setRate(rate: number): Promise<void> {
    this.rate = rate;
    this.context.address.set('rate', rate === RATE.default ? null : String(rate));
    if (this.shown && !this.loading) await this.open(this.shown.subject.origin);
  }

  setSeconds(seconds: number): void {
    this.seconds = seconds;
    this.startReport();
  }

  stopReport(): void {
    this.reporting.abort();
    this.progress = null;
  }

  startReport(): void {
    this.stopReport();
    this.report = null;
    if (!this.shown || this.shown.timeline.run.sides.length < 2) return;
    const [{ scene, title }, { seconds, rate }] = [this.shown.subject, this];
    const { signal } = (this.reporting = new AbortController());
    const tell = (share: number | null): void => {
      if (signal.aborted) return;
      this.progress = share;
      this.changed();
    };
    tell(0);
    void inWorker((worker) => worker.report(scene, { seconds, rate }, proxy(tell)), signal)
      .then((report) => (this.report = report))
      .catch(
        (error: unknown) => signal.aborted || this.context.notices.warn(`${title}: no report: ${messageOf(error)}`),
      )
      .finally(() => {
        if (signal.aborted) return;
        this.stopReport();
        this.changed();
      });
  }

  private async load(origin: Origin): Promise<void> {
    const { notices, havok } = this.context;
    this.loading?.abort();
    const loading = (this.loading = new AbortController());
    const known = this.shown?.subject.origin === origin ? this.shown.subject : null;
    const notice = known || 'build' in origin ? null : notices.progress(`Reading ${chooseModelFile(origin).name}`);
    try {
      const subject = known ?? (await subjectOf(origin, loading.signal));
      const [module, { rate }] = [(await havok) ?? undefined, this];
      const build = (): Promise<TwinRun> => TwinRun.create(subject.scene, rate, module);
      const run = await build().catch((error: unknown) => Promise.reject(inFile(subject.title, error)));
      if (loading.signal.aborted) run.dispose();
      else this.show(subject, new Timeline(run, build));
    } catch (error) {
      if (!loading.signal.aborted) throw error;
    } finally {
      notice?.close();
      if (this.loading === loading) this.loading = null;
      this.changed();
    }
  }

  private show(subject: Subject, timeline: Timeline): void {
    const { address, playback } = this.context;
    const [{ origin }, last] = [subject, this.shown];
    if (subject !== last?.subject) this.seconds = 'build' in origin ? origin.seconds : SECONDS.default;
    // A paused picture keeps its moment, so that it shows what another step rate changes there.
    else if (playback.paused)
      timeline.position = Math.round((last.timeline.position * this.rate) / last.timeline.run.rate);
    last?.timeline.dispose();
    this.shown = { subject, timeline };
    playback.setStepRate(timeline.run.rate);
    address.set('sample', 'build' in origin ? origin.name : null);
    if (!('build' in origin) && origin !== this.files) {
      this.draft?.discard();
      this.files = origin;
      this.draft?.changed();
    }
    this.startReport();
  }
}
