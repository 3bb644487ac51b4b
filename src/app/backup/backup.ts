/** Collects what the browser holds for Skyroll, and merges a backup into it so that nothing there is lost. */
import { readStoredFile } from '../../core/files/stored-file.js';
import { RACES_FORMAT } from '../../drive/race/cup.js';
import { FIELDS } from '../../drive/race/race-setup.js';
import { BEST_LAPS_FORMAT, withLap } from '../../drive/trial/best-laps.js';
import type { Part } from '../drafts/draft-codec.js';
import type { DraftStore } from '../drafts/draft-store.js';
import { RACES_KEY } from '../drive/race/race-director.js';
import { BEST_LAPS_KEY } from '../drive/trial/lap-book.js';
import { BestScores } from '../roll/best-scores.js';
import type { TrackStorage } from '../saved-tracks/track-store.js';
import { readSettings } from '../settings/settings-file.js';
import { SETTINGS_KEY } from '../settings/settings.js';
import { faultOf, KeptFile } from '../shell/browser-store.js';
import { messageOf } from '../shell/notices.js';
import { STORAGE_PREFIX } from './backup-file.js';
import type { Backup } from './backup-file.js';

export interface Stores {
  readonly storage: TrackStorage;
  readonly drafts: DraftStore;
}

type Merge = (text: string, storage: TrackStorage, warn: (text: string) => void) => void;

/** For an entry that both sides have. Any other key names a text that never changes, such as a track's revision. */
const MERGES: Readonly<Record<string, Merge>> = {
  [SETTINGS_KEY](text, storage) {
    readSettings(text);
    storage().setItem(SETTINGS_KEY, text);
  },
  [BEST_LAPS_KEY](text, storage, warn) {
    const [label, format] = ['Best laps', BEST_LAPS_FORMAT];
    const { laps } = readStoredFile(text, label, format);
    new KeptFile({ key: BEST_LAPS_KEY, label, format, warn, storage }).update((stored) => ({
      laps: laps.reduceRight((all, lap) => withLap(all, lap), stored?.laps ?? []),
    }));
  },
  [RACES_KEY](text, storage, warn) {
    const [label, format] = ['Races', RACES_FORMAT];
    const theirs = readStoredFile(text, label, format);
    new KeptFile({ key: RACES_KEY, label, format, warn, storage }).update((stored) => {
      const { options, cup, best } = stored ?? theirs;
      const places = FIELDS.map(
        (field) => [field, Math.min(best[field] ?? Infinity, theirs.best[field] ?? Infinity)] as const,
      );
      return {
        options,
        cup: cup ?? theirs.cup,
        best: Object.fromEntries(places.filter(([, place]) => place < Infinity)),
      };
    });
  },
  'skyroll.best-scores'(text, storage, warn) {
    const theirs = new BestScores(() => ({ getItem: () => text, setItem() {} }), warn);
    const ours = new BestScores(storage, warn);
    const { levels } = JSON.parse(text) as { levels: { level: string }[] };
    for (const { level } of levels) {
      const best = theirs.of(level);
      if (best) ours.record(level, best);
    }
  },
};

export async function collectBackup(stores: Stores): Promise<Backup> {
  const storage = stores.storage();
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  const entries = keys.filter((key) => key.startsWith(STORAGE_PREFIX)).map((key) => [key, storage.getItem(key) ?? '']);
  const { headers, parts: stored } = await stores.drafts.list();
  const ids = [...stored];
  const contents = await stores.drafts.read(ids);
  const parts = new Map(
    ids.flatMap((id, i): [string, Part][] => (contents[i] === undefined ? [] : [[id, contents[i]]])),
  );
  return {
    storage: Object.fromEntries(entries) as Record<string, string>,
    drafts: headers.filter((header) => header.parts.every((id) => parts.has(id))),
    parts,
  };
}

/** Settings are replaced, records keep the better of each, and the rest is added. Returns what could not be taken in. */
export async function mergeBackup(backup: Backup, { storage, drafts }: Stores): Promise<string[]> {
  const problems = new Set<string>();
  const note = (error: unknown): void =>
    void problems.add(error instanceof DOMException ? `The browser’s storage is ${faultOf(error)}.` : messageOf(error));
  for (const [key, text] of Object.entries(backup.storage)) {
    try {
      const own = storage().getItem(key);
      if (own === null) storage().setItem(key, text);
      else if (own !== text) MERGES[key]?.(text, storage, note);
    } catch (error) {
      note(error);
    }
  }
  try {
    const { headers, parts: stored } = await drafts.list();
    const put = backup.drafts.filter(({ id }) => !headers.some((own) => own.id === id));
    await drafts.write({ put, parts: new Map([...backup.parts].filter(([id]) => !stored.has(id))) });
  } catch (error) {
    note(error);
  }
  return [...problems];
}
