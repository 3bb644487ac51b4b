/** A cup is one race on each of five tracks, for points. This is its scoring and its stored form. */
import * as v from 'valibot';
import { whole } from '../../core/files/schema-parts.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { FIELDS, MAX_BOARDS, MAX_PEOPLE, MAX_RACE_LAPS, rivalsOf } from './race-setup.js';
import type { RaceSetup } from './race-setup.js';

export const CUP_TRACKS = ['loop', 'tube', 'corkscrew', 'mobius', 'grand-tour'] as const;
/** For each place. */
export const CUP_POINTS = [10, 8, 6, 5, 4, 3, 2, 1] as const;

const raceOptions = v.pipe(
  v.strictObject({
    boards: whole(1, MAX_BOARDS),
    laps: whole(1, MAX_RACE_LAPS),
    rivals: v.picklist(FIELDS),
    players: whole(1, MAX_PEOPLE),
  }),
  v.check(({ boards, players }) => boards >= players, 'must have a board for each player'),
);

/** A race as a person chooses it. */
export type RaceOptions = v.InferOutput<typeof raceOptions>;

export const DEFAULT_RACE_OPTIONS: RaceOptions = { boards: MAX_BOARDS, laps: 3, rivals: 'mixed', players: 1 };

export function raceOf({ boards, laps, rivals, players }: RaceOptions): RaceSetup {
  return { laps, people: players, rivals: rivalsOf(rivals, boards - players) };
}

const place = whole(1, MAX_BOARDS);

export const cupSchema = v.pipe(
  v.strictObject({
    options: raceOptions,
    /** For each race that has been run, the place of each rider. */
    places: v.pipe(v.array(v.array(place)), v.maxLength(CUP_TRACKS.length)),
  }),
  v.check(({ options, places }) => places.every(({ length }) => length === options.boards), 'must place every board'),
);

export type Cup = v.InferOutput<typeof cupSchema>;

const racesFile = v.strictObject({
  format: v.literal('skyroll-races'),
  version: v.literal(1),
  /** Of the last race that was chosen. */
  options: raceOptions,
  /** The cup under way, or the last one. */
  cup: v.nullable(cupSchema),
  /** A person's best place in a whole cup with a full grid, against each field. */
  best: v.record(v.picklist(FIELDS), place),
});

export type Races = Omit<v.InferOutput<typeof racesFile>, 'format' | 'version'>;

export const NO_RACES: Races = { options: DEFAULT_RACE_OPTIONS, cup: null, best: {} };

export const RACES_FORMAT: StoredFormat<Races> = {
  format: 'skyroll-races',
  version: 1,
  maxBytes: 10_000,
  wordFields: ['rivals'],
  schema: racesFile,
};

export function isOver({ places }: Cup): boolean {
  return places.length === CUP_TRACKS.length;
}

/** The leader first. Of two with as many points, the one that did better in the last race is ahead. */
export function cupTable({ options, places }: Cup): { rider: number; points: number }[] {
  const pointsOf = (rider: number): number => places.reduce((sum, race) => sum + CUP_POINTS[race[rider] - 1], 0);
  const lastPlace = (rider: number): number => places.at(-1)?.[rider] ?? 0;
  return Array.from({ length: options.boards }, (_, rider) => ({ rider, points: pointsOf(rider) })).toSorted(
    (a, b) => b.points - a.points || lastPlace(a.rider) - lastPlace(b.rider),
  );
}

/** `races` with the result of round `round` of its cup, from 0, in place of any that it had. */
export function withResult(races: Races, round: number, places: readonly number[]): Races {
  if (!races.cup || round > races.cup.places.length || places.length !== races.cup.options.boards) return races;
  const played = { ...races.cup, places: races.cup.places.toSpliced(round, 1, [...places]) };
  const { boards, rivals, players } = played.options;
  if (!isOver(played) || boards < MAX_BOARDS) return { ...races, cup: played };
  const reached = cupTable(played).findIndex(({ rider }) => rider < players) + 1;
  return { ...races, cup: played, best: { ...races.best, [rivals]: Math.min(reached, races.best[rivals] ?? reached) } };
}
