/** The player's best laps, in the browser's storage. */
import { BEST_LAPS_FORMAT, isSameClass, withLap } from '../../../drive/trial/best-laps.js';
import type { BestLaps, LapClass, StoredLap } from '../../../drive/trial/best-laps.js';
import { KeptFile } from '../../shell/browser-store.js';
import type { Store } from '../../shell/browser-store.js';

export const BEST_LAPS_KEY = 'skyroll.best-laps';

export class LapBook {
  /** What the storage has refused. It is offered again with each later lap. */
  private unstored: readonly StoredLap[] = [];
  private readonly warned = new Set<string>();

  constructor(
    private readonly warn: (text: string) => void,
    private readonly storage?: Store,
  ) {}

  /** The best of this tab and of every other. */
  best(lapClass: LapClass): StoredLap | null {
    return this.merge(this.open().read()).find((lap) => isSameClass(lap, lapClass)) ?? null;
  }

  /** Keeps `lap` if its class has none as fast. */
  add(lap: StoredLap): void {
    this.unstored = withLap(this.unstored, lap);
    if (this.open().update((stored) => ({ laps: this.merge(stored) }))) this.unstored = [];
  }

  private merge(stored: BestLaps | null): readonly StoredLap[] {
    return this.unstored.reduceRight((laps, lap) => withLap(laps, lap), stored?.laps ?? []);
  }

  /** A file that once failed to write stops reading the storage, and would hide other tabs' laps, so none is kept. */
  private open(): KeptFile<BestLaps> {
    const warn = (text: string): void => {
      if (!this.warned.has(text)) this.warn(text);
      this.warned.add(text);
    };
    return new KeptFile({
      key: BEST_LAPS_KEY,
      label: 'Best laps',
      format: BEST_LAPS_FORMAT,
      warn,
      storage: this.storage,
    });
  }
}
