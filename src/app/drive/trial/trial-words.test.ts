import { expect, it } from 'vitest';
import { formatGap, formatTime, helpedBy } from './trial-words.js';

it('words times, gaps and aids', () => {
  expect([7.25, 59.9996, 67.0014].map(formatTime)).toEqual(['0:07.250', '1:00.000', '1:07.001']);
  expect([-0.25, 1.5, -0.0001].map(formatGap)).toEqual(['−0.250', '+1.500', '±0.000']);
  expect(helpedBy(['rewind', 'slow'])).toBe('Helped by a rewind and slow motion');
});
