/** The best result on each level, kept in the browser's storage. */
import * as v from 'valibot';
import { readStoredFile } from '../../files/stored-file.js';
import { messageOf } from '../shell/notices.js';

const KEY = 'skyroll.best-scores';
/** Where a record that cannot be read is put before a new one takes its place. */
const UNREADABLE_KEY = `${KEY}.unreadable`;
/** The levels that were improved on longest ago make room. */
const MAX_LEVELS = 500;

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
  maxBytes: 200_000,
  schema: v.object({ levels: v.array(ENTRY) }),
};

export class BestScores {
  private readonly levels = new Map<string, Best>();
  private warned = false;

  /** `storage` is a function because merely asking a browser for its storage can throw. */
  constructor(
    private readonly storage: () => Pick<Storage, 'getItem' | 'setItem'>,
    private readonly warn: (text: string) => void,
  ) {
    this.guarded(() => this.read());
  }

  of(level: string): Best | null {
    return this.levels.get(level) ?? null;
  }

  /** Keeps the higher score and the further progress, each on its own. */
  record(level: string, result: Best): void {
    const known = this.of(level) ?? { score: 0, progress: 0 };
    if (result.score <= known.score && result.progress <= known.progress) return;
    // Another tab may have written since.
    this.guarded(() => this.read());
    const best = this.merge({ level, ...result });
    this.levels.delete(level);
    this.levels.set(level, best);
    const levels = [...this.levels].slice(-MAX_LEVELS).map(([name, entry]) => ({ level: name, ...entry }));
    const text = JSON.stringify({ format: FORMAT.format, version: FORMAT.version, levels });
    this.guarded(() => this.storage().setItem(KEY, text));
  }

  private merge({ level, score, progress }: Entry): Best {
    const known = this.of(level);
    const best = { score: Math.max(score, known?.score ?? 0), progress: Math.max(progress, known?.progress ?? 0) };
    this.levels.set(level, best);
    return best;
  }

  private read(): void {
    const text = this.storage().getItem(KEY);
    if (text === null) return;
    try {
      for (const entry of readStoredFile(text, 'Best scores', FORMAT).levels) this.merge(entry);
    } catch (error) {
      if (this.storage().getItem(UNREADABLE_KEY) === text) return;
      this.storage().setItem(UNREADABLE_KEY, text);
      this.warn(`${messageOf(error)}. They have been set aside, and the scores start afresh.`);
    }
  }

  private guarded(access: () => void): void {
    try {
      access();
    } catch {
      if (!this.warned)
        this.warn('The browser’s storage is full or blocked, so best scores last until the page closes.');
      this.warned = true;
    }
  }
}
