import { expect, it } from 'vitest';
import { DRIVE_STEP } from '../../drive/drive-step.js';
import { advanceLap } from '../../drive/laps/lap-timer.js';
import { lapNews } from './lap-news.js';

it('gives the time of a lap that counts, and the reason for one that does not', () => {
  const nearLine = { distance: 99.9, elapsed: 12, fault: null, times: [13] };
  const news = (before, to: number) => lapNews(before, advanceLap(before, to, DRIVE_STEP, 100));
  expect(news(nearLine, 99.95)).toBeNull();
  expect(news(nearLine, 100.1)).toBe('Lap 2: 0:12.00, a new best');
  expect(news({ ...nearLine, fault: 'off-route' }, 100.1)).toMatch(/did not count: it went more than 20 m outside/);
});
