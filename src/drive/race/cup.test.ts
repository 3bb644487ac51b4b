import { expect, it } from 'vitest';
import { CUP_TRACKS, cupTable, DEFAULT_RACE_OPTIONS, NO_RACES, withResult } from './cup.js';
import type { Races } from './cup.js';

const start: Races = { ...NO_RACES, cup: { options: DEFAULT_RACE_OPTIONS, places: [] } };
const WON = [1, 2, 3, 4, 5, 6, 7, 8];
const THIRD = [3, 1, 2, 4, 5, 6, 7, 8];
const play = (from: Races, results: number[][]) =>
  results.reduce((races, it, round) => withResult(races, round, it), from);

it('adds up points, breaks a tie by the last race, and replaces a race that is run again', () => {
  // Riders 0 and 1 both have 10 + 10 + 6 = 8 + 8 + 10 points.
  const races = play(start, [WON, WON, THIRD]);
  expect(cupTable(races.cup!).slice(0, 3)).toEqual([
    { rider: 1, points: 26 },
    { rider: 0, points: 26 },
    { rider: 2, points: 20 },
  ]);
  expect(cupTable(withResult(races, 2, WON).cup!)[0]).toEqual({ rider: 0, points: 30 });
  expect(races.best).toEqual({});
});

it('remembers the best place in a whole cup', () => {
  const third = play(
    start,
    CUP_TRACKS.map(() => THIRD),
  );
  expect(third.best).toEqual({ mixed: 3 });
  expect(
    play(
      { ...start, best: { mixed: 2 } },
      CUP_TRACKS.map(() => THIRD),
    ).best,
  ).toEqual({ mixed: 2 });
});
