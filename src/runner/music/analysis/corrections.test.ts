import { describe, expect, it } from 'vitest';
import { doubleTempo, halveTempo, offsetBeats, tapTempo } from './corrections.js';
import { POWER_RATE } from './song.js';
import type { SongAnalysis } from './song.js';
import { waveformPeaks } from './waveform.js';

const times = (first: number, period: number, count: number) =>
  Array.from({ length: count }, (_, i) => first + i * period);
const close = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

/** Ten seconds at 120 BPM. The first half has a sixteenth of the power of the second, so half its loudness. */
const song: SongAnalysis = {
  bpm: 120,
  beats: times(0, 0.5, 20),
  loudness: times(0, 0.5, 20).map((time) => (time < 5 ? 0.5 : 1)),
  confidence: 1,
  duration: 10,
  power: Float32Array.from({ length: 10 * POWER_RATE }, (_, i) => (i < 5 * POWER_RATE ? 1 / 16 : 1)),
};

describe('corrections', () => {
  it.each([
    [halveTempo, 60],
    [doubleTempo, 240],
  ])('%o gives %i BPM, with loudness in step', (correct, bpm) => {
    const beats = times(0, 60 / bpm, bpm / 6);
    const loudness = close(beats.map((time) => (time < 5 ? 0.5 : 1)));
    expect(correct(song)).toMatchObject({ bpm, beats: close(beats), loudness });
  });

  it('drops the beats that an offset moves out of the song', () => {
    const moved = offsetBeats(song, -0.1);
    expect(moved.beats).toEqual(close(times(0.4, 0.5, 19)));
    expect(moved.loudness).toHaveLength(19);
  });

  it('refuses a tempo out of range, an offset that is no number, and too few taps', () => {
    expect(() => doubleTempo(doubleTempo(song))).toThrow(/480.0 BPM/);
    expect(() => offsetBeats(song, NaN)).toThrow(/offset/);
    expect(() => tapTempo(song, [0, 0.5, 1, 6, 6.5])).toThrow(/at least 4/);
    expect(() => tapTempo(song, [])).toThrow(/at least 4/);
  });

  it('moves to the off-beat for rough taps there, and keeps the tempo', () => {
    const tapped = tapTempo(song, [2.27, 2.74, 3.28, 4.26, 4.78]);
    expect(tapped.bpm).toBe(120);
    expect(tapped.beats).toEqual(close(times(0.25, 0.5, 20)));
  });

  it('takes taps near a simple ratio as that ratio', () => {
    expect(tapTempo(song, [1.01, 1.74, 2.52, 3.26]).beats).toEqual(close(times(0.25, 0.75, 13)));
  });

  it('takes any other tempo as tapped', () => {
    const tapped = tapTempo(song, times(2, 0.6, 6));
    expect(tapped.bpm).toBeCloseTo(100);
    expect(tapped.beats).toEqual(close(times(0.2, 0.6, 17)));
  });
});

it('draws a waveform from the largest magnitude of each slice', () => {
  expect([...waveformPeaks(Float32Array.of(0.125, -0.25, 0.5, 0, 0, 0), 3)]).toEqual([0.5, 1, 0]);
});
