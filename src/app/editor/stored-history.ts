/** The steps of undo and redo as plain data, so that they outlast a reload and a visit to another track. */
import * as v from 'valibot';
import { History } from '../../track/editing/history.js';
import type { Edit } from '../../track/editing/items.js';
import { readTrackFile } from '../../track/track-file.js';
import type { TrackFile } from '../../track/track-file.js';

/** In characters, for one track. It is written at every edit, so it must stay quick to copy. */
export const MAX_STORED = 2_000_000;

/** A step's label, and the text of the track that it leads to. */
const STEPS = v.array(v.tuple([v.string(), v.string()]));
/** Both lists lead away from the present. */
const SCHEMA = v.object({ present: v.string(), undo: STEPS, redo: STEPS });

export type EditHistory = History<Required<Edit>>;
export type StoredHistory = v.InferOutput<typeof SCHEMA>;

const texts = new WeakMap<TrackFile, string>();

function textOf(file: TrackFile): string {
  if (!texts.has(file)) texts.set(file, JSON.stringify(file));
  return texts.get(file)!;
}

/** Keeps the steps nearest to the present that fit, and always one each way. */
export function storeHistory({ done, undone }: EditHistory, present: TrackFile): StoredHistory {
  const stored: StoredHistory = { present: textOf(present), undo: [], redo: [] };
  let size = 0;
  for (let away = 1; away <= Math.max(done.length, undone.length) && size < MAX_STORED; away++) {
    const [back, forward] = [done.at(-away), undone.at(-away)];
    if (back) stored.undo.push([back.label, textOf(back.before.file)]);
    if (forward) stored.redo.push([forward.label, textOf(forward.after.file)]);
    for (const state of [back?.before, forward?.after]) size += state ? textOf(state.file).length : 0;
  }
  return stored;
}

/** Throws if `stored` is damaged. */
export function loadHistory(stored: unknown): { history: EditHistory; present: TrackFile } {
  const { present, undo, redo } = v.parse(SCHEMA, stored);
  const stateOf = (text: string): Required<Edit> => ({ file: readTrackFile(text, 'An earlier edit'), selection: null });
  const now = stateOf(present);
  const [past, future] = [undo, redo].map((steps) => [now, ...steps.map(([, text]) => stateOf(text))]);
  const done = undo.map(([label], i) => ({ label, before: past[i + 1], after: past[i] }));
  const undone = redo.map(([label], i) => ({ label, before: future[i], after: future[i + 1] }));
  return { history: new History(done.toReversed(), undone.toReversed()), present: now.file };
}
