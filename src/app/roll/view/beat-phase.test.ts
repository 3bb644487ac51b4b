import { expect, test } from 'vitest';
import { beatPhase } from './beat-phase.js';

test('the phase is whole on each of some uneven beats, and carries on past both ends', () => {
  const times = [1.75, 2, 2.25, 2.5, 3, 3.5, 3.75, 4.25];
  expect(times.map((time) => beatPhase([2, 2.5, 3.5, 3.75], time))).toEqual([-0.5, 0, 0.5, 1, 1.5, 2, 3, 5]);
});
