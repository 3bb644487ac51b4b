import { expect, test } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { DriftMonitor } from './drift-monitor.js';

/** Plays frames of real and game seconds against a sound card whose clock runs at `speed` and is read with jitter. */
function play(frames: (readonly [real: number, game: number, rate?: number])[], { speed = 1, jitter = 0 } = {}) {
  const [monitor, random] = [new DriftMonitor(), new Random(5)];
  let [now, time] = [0, 0];
  let heard: number | null = null;
  return frames.map(([real, game, rate = 1]) => {
    [now, time] = [now + real, time + game];
    if (heard !== null) heard += real * rate * speed;
    const verdict = monitor.judge(now, time, rate, heard === null ? null : heard + random.range(-jitter, jitter));
    if (verdict !== 'keep') heard = verdict === 'cue' ? time : null;
    return { verdict, gap: heard === null ? 0 : Math.abs(heard - time) };
  });
}

const smooth = (seconds, rate = 1) => Array.from({ length: 60 * seconds }, () => [1 / 60, rate / 60, rate] as const);
const cues = (run) => run.filter(({ verdict }) => verdict === 'cue').length;
const worst = (run) => Math.max(...run.map(({ gap }) => gap));

test('a jittery clock never moves the sound', () => {
  expect(cues(play(smooth(300), { jitter: 0.02 }))).toBe(1);
});

test('a sound card that runs fast stays within 20 ms for five minutes', () => {
  const run = play(smooth(300), { speed: 1.0002, jitter: 0.003 });
  expect(worst(run)).toBeLessThan(0.02);
  expect(cues(run)).toBeLessThanOrEqual(6);
});

test('a stall, a retry and slow motion each move the sound once, in the same frame', () => {
  const run = play([...smooth(5), [0.3, 0.1], ...smooth(5), [1 / 60, -8], ...smooth(2, 0.2), ...smooth(2)]);
  expect(cues(run)).toBe(5);
  expect(worst(run)).toBeLessThan(1e-6);
});

test('the music rests while the game cannot keep up, and comes back when it can', () => {
  const run = play([...Array.from({ length: 50 }, () => [0.2, 0.1] as const), ...smooth(2)]);
  expect(new Set(run.slice(5, 50).map(({ verdict }) => verdict))).toEqual(new Set(['rest']));
  expect(run.at(-1)).toEqual({ verdict: 'keep', gap: expect.closeTo(0, 6) });
});
