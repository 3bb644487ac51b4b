/** Who plays: the person, or one of the pilots. */
import type { Pilot } from '../../runner/pilot.js';
import { createPilot } from '../../runner/pilots/pilots.js';
import type { PilotName } from '../../runner/pilots/pilots.js';
import type { Candidate } from '../../runner/pilots/planner/candidate.js';
import { Planner } from '../../runner/pilots/planner/planner.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';

/** In the order that the key goes through them. */
export const PILOT_LABELS: Readonly<Record<PilotName, string>> = { none: 'Off', planner: 'Planner', neural: 'Neural' };
const NAMES = Object.keys(PILOT_LABELS) as PilotName[];

export class RollPilots {
  name: PilotName = 'none';
  /** Resolves once both pilots have loaded or failed, after which a switch takes effect at the next step. */
  readonly settled: Promise<unknown>;
  private readonly loaded = new Map<PilotName, Pilot>();
  private readonly failures = new Map<PilotName, string>();

  constructor(private readonly context: SceneContext) {
    this.choose(context.address.choice('pilot', NAMES, 'none'));
    this.settled = Promise.all(NAMES.filter((name) => name !== 'none').map((name) => this.load(name)));
  }

  /** `null` while the person plays. */
  get pilot(): Pilot | null {
    return this.loaded.get(this.name) ?? null;
  }

  get candidates(): readonly Candidate[] {
    const { pilot } = this;
    return pilot instanceof Planner ? pilot.candidates : [];
  }

  next(): void {
    this.choose(NAMES[(NAMES.indexOf(this.name) + 1) % NAMES.length]);
  }

  private async load(name: PilotName): Promise<void> {
    try {
      this.loaded.set(name, await createPilot(name));
    } catch (error) {
      this.failures.set(name, messageOf(error));
      this.choose(this.name);
    }
  }

  private choose(name: PilotName): void {
    const failure = this.failures.get(name);
    if (failure !== undefined) this.context.notices.warn(`The ${name} pilot could not be loaded: ${failure}`);
    this.name = failure === undefined ? name : 'none';
    this.context.address.set('pilot', this.name === 'none' ? null : this.name);
  }
}
