/** Works out what every fit would give, in a worker of its own, so that the buttons can be compared before a click. */
import { FIT_KINDS } from '../../colliders/fitting/kinds.js';
import type { FitKind } from '../../colliders/fitting/kinds.js';
import type { Model } from '../../models/model.js';
import { volumeRatio } from './fit-volume.js';
import type { WorkshopHost } from './workshop-host.js';
import type { Settings } from './workshop-settings.js';
import { WorkshopThread } from './workshop-thread.js';

/** A decomposition takes seconds, and is made only when it is asked for. */
const SURVEYED = FIT_KINDS.filter((kind) => kind !== 'decomposition');

export class FitSurvey {
  /** Volume over the convex hull's. `null` where the fit has none to give. */
  readonly ratios = new Map<FitKind, number | null>();
  private readonly thread = new WorkshopThread();
  private subject: { readonly model: Model; readonly key: string } | null = null;
  private running = false;

  constructor(
    private readonly host: WorkshopHost,
    private readonly changed: () => void,
  ) {}

  /** Takes up the model on screen, and starts on the next fit that has no figure. */
  follow(): void {
    const { shown, busy } = this.host;
    if (!shown) return;
    const [{ model }, { settings, set }] = [shown.source, shown.outcome];
    const key = `${settings.scale.join()} ${settings.maxVertices}`;
    if (this.subject?.model !== model || this.subject.key !== key) {
      this.subject = { model, key };
      this.ratios.clear();
    }
    if (settings.fit !== 'file') this.ratios.set(settings.fit, volumeRatio(set));
    const next = SURVEYED.find((kind) => !this.ratios.has(kind));
    if (next && !busy && !this.running) void this.measure(model, settings, next);
  }

  private async measure(model: Model, settings: Settings, fit: FitKind): Promise<void> {
    const { subject } = this;
    this.running = true;
    // A fit that fails says why when its button is pressed.
    const ratio = await this.thread.call(model, (remote) => remote.survey({ ...settings, fit })).catch(() => null);
    if (this.subject === subject) this.ratios.set(fit, ratio);
    this.running = false;
    this.follow();
    this.changed();
  }
}
