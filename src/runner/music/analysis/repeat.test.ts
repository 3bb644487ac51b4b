import { expect, test } from 'vitest';
import { planRepeat, repeatSong, repeatValues } from './repeat.js';
import { POWER_RATE } from './song.js';

const RATE = 1000;

/** At 120 BPM, with one sample of sound on each beat. */
function clip(first: number, duration: number) {
  const beats = Array.from({ length: Math.ceil((duration - first) / 0.5) }, (_, i) => first + 0.5 * i);
  const samples = new Float32Array(duration * RATE);
  for (const beat of beats) samples[Math.round(beat * RATE)] = 1;
  const power = new Float32Array(duration * POWER_RATE).fill(0.1);
  return { samples, song: { bpm: 120, beats, loudness: beats.map(() => 1), confidence: 1, duration, power } };
}

test.each([
  { name: 'a loop of four bars', first: 0.008, duration: 8, span: 8 },
  { name: 'a loop in three', first: 0, duration: 3, span: 3 },
  { name: 'a clip with silence before it, cut in mid-bar', first: 0.8, duration: 6.1, span: 4 },
  { name: 'less than a bar', first: 0.1, duration: 1.7, span: 1.5 },
])('$name repeats for 30 s, with each beat in step and on its sound', ({ first, duration, span }) => {
  const { samples, song } = clip(first, duration);
  const repeat = planRepeat(song)!;
  expect(repeat.span).toBeCloseTo(span, 9);
  const long = repeatSong(song, repeat);
  expect(long.duration).toBeGreaterThanOrEqual(30);
  expect(long.duration).toBeLessThan(30 + span);
  expect(long.loudness).toHaveLength(long.beats.length);
  long.beats.forEach((beat, i) => expect(beat).toBeCloseTo(first + 0.5 * i, 9));
  const sound = repeatValues(samples, RATE, repeat);
  expect(sound).toHaveLength(Math.round(long.duration * RATE));
  expect([...sound.keys()].filter((i) => sound[i] === 1)).toEqual(long.beats.map((beat) => Math.round(beat * RATE)));
});

test('a song of 20 s plays once', () => {
  expect(planRepeat(clip(0, 20).song)).toBeNull();
});
