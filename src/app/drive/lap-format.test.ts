import { expect, test } from 'vitest';
import { formatLap } from './lap-format.js';

test.each([
  [0, '0:00.00'],
  [67.25, '1:07.25'],
  [59.996, '1:00.00'],
])('%f s reads %s', (seconds, text) => {
  expect(formatLap(seconds)).toBe(text);
});
