import { describe, expect, test } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { PIECE_KINDS } from '../pieces/piece-kinds.js';
import { shapeRoad } from '../road.js';
import { readTrackFile, writeTrackFile } from '../track-file.js';
import type { RoadCourse } from '../track-file.js';
import { designTrack, generateTrack, MAX_TRACK_SEED } from './generate-track.js';

const STEP = 4;

function measure(file) {
  const road = shapeRoad(file.course as RoadCourse);
  const sections = Array.from({ length: Math.floor(road.length / STEP) }, (_, i) => road.at(i * STEP));
  const worst = { bend: 0, dip: 0, twist: 0 };
  sections.slice(1).forEach((to, i) => {
    const from = sections[i];
    if (from.gap || to.gap) return;
    const turn = vec3.sub(to.forward, from.forward);
    worst.bend = Math.max(worst.bend, Math.abs(vec3.dot(turn, from.right)) / STEP);
    worst.dip = Math.max(worst.dip, Math.abs(vec3.dot(turn, from.up)) / STEP);
    worst.twist = Math.max(worst.twist, Math.abs(vec3.dot(vec3.sub(to.up, from.up), from.right)) / STEP);
  });
  return { length: road.length, sections, ...worst };
}

describe('forty seeds', () => {
  const tracks = Array.from({ length: 40 }, (_, i) => {
    const seed = 7919 * i;
    const { file, pieces } = designTrack({ seed });
    return { seed, file, pieces, ...measure(file) };
  });

  test.each(tracks)('seed $seed keeps within the limits and has its pieces', (track) => {
    const { file, pieces, sections } = track;
    expect(track.length).toBeGreaterThanOrEqual(500);
    expect(track.length).toBeLessThanOrEqual(2000);
    expect(1 / track.bend).toBeGreaterThan(30);
    expect(1 / track.dip).toBeGreaterThan(15);
    expect((track.twist * 180) / Math.PI).toBeLessThan(4);
    expect(PIECE_KINDS.filter((kind) => pieces.includes(kind)).length).toBeGreaterThanOrEqual(3);
    expect(sections.filter(({ up }) => up[1] < -0.5).length * STEP).toBeGreaterThan(20);
    expect(sections.some(({ gap }) => gap)).toBe(pieces.includes('jump'));
    expect(file.boostPads?.length).toBeGreaterThan(0);
    expect(file.checkpoints?.length).toBeGreaterThan(0);
  });

  test('they use the range of lengths, every kind of stretch, and many orders', () => {
    expect(Math.min(...tracks.map(({ length }) => length))).toBeLessThan(700);
    expect(Math.max(...tracks.map(({ length }) => length))).toBeGreaterThan(1800);
    expect(new Set(tracks.flatMap(({ pieces }) => pieces)).size).toBe(10);
    expect(new Set(tracks.map(({ pieces }) => pieces.join())).size).toBeGreaterThan(30);
  });
});

test.each([500, 640, 2000])('a lap asked to be %d m is within a metre of it', (length) => {
  expect(Math.abs(measure(generateTrack({ seed: MAX_TRACK_SEED, length })).length - length)).toBeLessThan(1);
});

test('a seed gives the same track again, and its file reads back', () => {
  const file = generateTrack({ seed: 3 });
  expect(generateTrack({ seed: 3 })).toEqual(file);
  expect(readTrackFile(writeTrackFile(file), 'three.json')).toEqual(file);
});

test.each([
  [{ seed: 1.5 }, 'seed must be a whole number'],
  [{ seed: -1 }, 'seed'],
  [{ seed: 1, length: 499 }, 'length'],
  [{ seed: 1, length: NaN }, 'length'],
  [{ seed: 1, size: 900 }, 'size'],
])('%j is refused', (request, cause) => expect(() => generateTrack(request)).toThrow(cause));
