import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History, MAX_UNDO } from './history.js';

test('any run of edits, undos and redos moves as a cursor over a list does (seed 8)', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('edit', 'undo', 'redo'), { size: 'medium' }), (moves) => {
      const history = new History<number>();
      const states = [0];
      let at = 0;
      moves.forEach((move, i) => {
        if (move === 'edit') {
          history.record('Move', states[at], i + 1);
          states.splice(++at, Infinity, i + 1);
        } else if (move === 'undo') expect(history.undo()).toBe(at > 0 ? states[--at] : null);
        else expect(history.redo()).toBe(at + 1 < states.length ? states[++at] : null);
      });
    }),
    { seed: 8 },
  );
});

test('a step extends the last only if that has its label', () => {
  const history = new History<number>();
  history.record('Move', 0, 1);
  history.record('Move', 1, 2, true);
  history.record('Roll', 2, 3, true);
  expect([history.undo(), history.undo(), history.undo(), history.redo()]).toEqual([2, 0, null, 2]);
});

test('the oldest steps make room', () => {
  const history = new History<number>();
  for (let i = 0; i < MAX_UNDO + 3; i++) history.record('Move', i, i + 1);
  expect(Array.from({ length: MAX_UNDO + 1 }, () => history.undo()).slice(-2)).toEqual([3, null]);
});
