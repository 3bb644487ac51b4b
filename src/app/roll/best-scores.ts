/** The best result on each level, kept in the browser's storage. */
import * as v from 'valibot';
import { KeptFile } from '../shell/browser-store.js';
import type { Store } from '../shell/browser-store.js';

/** The levels that were improved on longest ago make room. */
const MAX_LEVELS = 500;
export const MAX_SCORES_BYTES = 200_000;

const ENTRY = v.object({
  level: v.string(),
  score: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  progress: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});
type Entry = v.InferOutput<typeof ENTRY>;
export type Best = Omit<Entry, 'level'>;

const FORMAT = {
  format: 'skyroll-best-scores',
  version: 1,
  maxBytes: MAX_SCORES_BYTES,
  schema: v.object({ levels: v.array(ENTRY) }),
};

export class BestScores {
  private readonly levels = new Map<string, Best>();
  private readonly file: KeptFile<{ levels: Entry[] }>;

  constructor(storage: Store, warn: (text: string) => void) {
    this.file = new KeptFile({ key: 'skyroll.best-scores', label: 'Best scores', format: FORMAT, warn, storage });
    this.read();
  }

  of(level: string): Best | null {
    return this.levels.get(level) ?? null;
  }

  /** Keeps the higher score and the further progress, each on its own. */
  record(level: string, result: Best): void {
    const known = this.of(level) ?? { score: 0, progress: 0 };
    if (result.score <= known.score && result.progress <= known.progress) return;
    // Another tab may have written since.
    this.read();
    const best = this.merge({ level, ...result });
    this.levels.delete(level);
    this.levels.set(level, best);
    const levels = [...this.levels].slice(-MAX_LEVELS).map(([name, entry]) => ({ level: name, ...entry }));
    this.file.write({ levels });
  }

  private merge({ level, score, progress }: Entry): Best {
    const known = this.of(level);
    const best = { score: Math.max(score, known?.score ?? 0), progress: Math.max(progress, known?.progress ?? 0) };
    this.levels.set(level, best);
    return best;
  }

  private read(): void {
    for (const entry of this.file.read()?.levels ?? []) this.merge(entry);
  }
}
