import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankTrack } from '../../track/editing/edited-track.js';
import type { TrackFile } from '../../track/track-file.js';
import { loadHistory, MAX_STORED, storeHistory } from './stored-history.js';
import { TrackDocument } from './track-document.js';

const version = (number: number): TrackFile => ({ ...blankTrack(), description: String(number) });
const shown = ({ edited }: TrackDocument): number => Number(edited.file.description);

function open(file: TrackFile, stored?: unknown): TrackDocument {
  const work = new TrackDocument(() => {});
  work.load(file);
  const kept = stored && loadHistory(structuredClone(stored));
  if (kept) work.resume(kept.history, kept.present);
  return work;
}

test('reloads among edits, undos and redos change nothing (seed 3)', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('edit', 'undo', 'redo', 'reload'), { minLength: 12 }), (moves) => {
      let work = open(version(0));
      const states = [0];
      let at = 0;
      moves.forEach((move, i) => {
        if (move === 'reload') work = open(work.edited.file, storeHistory(work.history, work.edited.file));
        else if (move === 'edit') work.apply('Move', () => version(i + 1));
        else work.travel(move);
        if (move === 'edit') states.splice(++at, Infinity, i + 1);
        else at = Math.min(Math.max(at + Number(move === 'redo') - Number(move === 'undo'), 0), states.length - 1);
        expect(shown(work)).toBe(states[at]);
      });
    }),
    { seed: 3, numRuns: 3 },
  );
});

test('an edit that was saved after its history is one more step to undo', () => {
  const left = open(version(0));
  left.apply('Move', () => version(1));
  const work = open(version(2), storeHistory(left.history, left.edited.file));
  expect([1, 0].map(() => (work.travel('undo'), shown(work)))).toEqual([1, 0]);
});

test('the oldest steps of a large track make room', () => {
  const { history } = open(version(0));
  const state = { file: { ...blankTrack(), description: 'x'.repeat(MAX_STORED / 3) }, selection: null };
  for (const label of 'abcde') history.record(label, state, state);
  expect(storeHistory(history, state.file).undo.map(([label]) => label)).toEqual(['e', 'd', 'c']);
});
