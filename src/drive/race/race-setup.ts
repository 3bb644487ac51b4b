/** Who races, and how far. */
import * as v from 'valibot';
import { whole } from '../../core/files/schema-parts.js';
import { DEFAULT_STEP_RATE } from '../../physics/clock.js';
import { STRENGTHS } from '../autopilot/racing-style.js';
import type { Strength } from '../autopilot/racing-style.js';
import { DRIVE_STEP } from '../drive-step.js';

export const MAX_BOARDS = 8;
export const MAX_PEOPLE = 2;
export const MAX_RACE_LAPS = 99;
/** The boards are held on the grid for this long. */
export const COUNTDOWN_STEPS = 3 * DEFAULT_STEP_RATE;

/** Of a whole field of rivals. */
export const FIELDS = [...STRENGTHS, 'mixed'] as const;
export type Field = (typeof FIELDS)[number];

const RIVAL_NAMES = ['Kestrel', 'Swift', 'Merlin', 'Petrel', 'Tern', 'Osprey', 'Lark', 'Heron'];

export interface RaceSetup {
  readonly laps: number;
  /** They are the first riders, and start at the back of the grid. */
  readonly people: number;
  /** The other riders, from the front of the grid. */
  readonly rivals: readonly Strength[];
}

export const raceSchema: v.GenericSchema<unknown, RaceSetup> = v.pipe(
  v.strictObject({
    laps: whole(1, MAX_RACE_LAPS),
    people: whole(0, MAX_PEOPLE),
    rivals: v.array(v.picklist(STRENGTHS)),
  }),
  v.check(
    (race) => boardCount(race) >= 1 && boardCount(race) <= MAX_BOARDS,
    `must have from 1 to ${MAX_BOARDS} boards`,
  ),
);

export function boardCount(race: Pick<RaceSetup, 'people' | 'rivals'> | null): number {
  return race ? race.people + race.rivals.length : 1;
}

/** A mixed field has its weakest in front, so that there is passing to do. */
export function rivalsOf(field: Field, count: number): Strength[] {
  const mixed = (i: number): Strength => STRENGTHS[Math.floor(((i + 0.5) * STRENGTHS.length) / count)];
  return Array.from({ length: count }, (_, i) => (field === 'mixed' ? mixed(i) : field));
}

/** Of a rider, from 0 at the front. */
export function gridSlot({ people, rivals }: RaceSetup, rider: number): number {
  return rider < people ? rivals.length + rider : rider - people;
}

export function riderName({ people }: Pick<RaceSetup, 'people'>, rider: number): string {
  if (rider >= people) return RIVAL_NAMES[rider - people];
  return people === 1 ? 'You' : `Player ${rider + 1}`;
}

/** In seconds since the start, and so negative during the countdown. `steps` are the session's. */
export function raceTime(steps: number): number {
  return (steps - COUNTDOWN_STEPS) * DRIVE_STEP;
}
