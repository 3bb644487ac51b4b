import { expect, test } from 'vitest';
import { generateLevel } from '../../runner/levels/generate.js';
import { PIECE_NAMES } from '../../runner/music/synth/arrangement.js';
import { pieceSong, steadySong } from './music/song.js';
import { songLevel } from './song-level.js';

const RECIPE = { seed: 12345, difficulty: 0.5, speed: 8 };
const UNEVEN = [1, 1.5, 2.1, 2.5, 3.2, 3.6, 4.1, 4.5];

test.each([70, 100, 128, 131])('at %d BPM every piece has the course of skyroll roll, on its beats', (bpm) => {
  for (const piece of PIECE_NAMES) {
    const song = steadySong(piece, bpm, 60);
    const level = songLevel(song, RECIPE);
    expect(level).toEqual({ ...generateLevel({ bpm }), loudness: song.loudness, music: { kind: 'built-in', piece } });
    level.beats.forEach((beat, i) => expect(beat + song.countIn).toBeCloseTo(song.beats[i], 9));
  }
});

test('a piece that accompanies a level file keeps its beats', () => {
  expect(songLevel(pieceSong('updraft', 120, UNEVEN), RECIPE).beats).toEqual(UNEVEN);
});

test('a person’s song names its level, and its loudness shapes the course', () => {
  const song = { ...steadySong('updraft', 128, 60), piece: null, countIn: 0, title: 'mine.ogg' };
  const [quiet, loud] = [0, 1].map((value) => songLevel({ ...song, loudness: song.beats.map(() => value) }, RECIPE));
  const obstacles = ({ pieces }) => pieces.filter(({ kind }) => kind === 'obstacle').length;
  expect(loud.title).toBe('mine.ogg');
  expect(obstacles(loud)).toBeGreaterThan(obstacles(quiet));
});
