/** Eight rivals race two laps of each of many tracks, and none may need putting back. */
import { DriveSession } from '../../src/drive/drive-session.js';
import { runRace } from '../../src/drive/race/race-report.js';
import { MAX_BOARDS, rivalsOf } from '../../src/drive/race/race-setup.js';
import { SOLVERS } from '../../src/physics/world.js';
import type { SolverName } from '../../src/physics/world.js';
import { buildTrack } from '../../src/track/build-track.js';
import { builtInTrack, TRACK_NAMES } from '../../src/track/built-in.js';
import { generateTrack } from '../../src/track/generate/generate-track.js';
import type { Track } from '../../src/track/track.js';
import type { Check, Part, SoakOptions } from './part.js';

const FULL = { builtIn: TRACK_NAMES, generated: 100, boards: MAX_BOARDS, laps: 2 } as const;
const SHORT = { builtIn: ['room'], generated: 0, boards: 2, laps: 1 } as const;

export const races: Part = {
  name: 'races',
  title: 'Races of rivals',
  async *run(options) {
    for (const solver of SOLVERS) yield await raceAll(solver, options);
  },
};

async function raceAll(solver: SolverName, { seed, short }: SoakOptions): Promise<Check> {
  const { builtIn, generated, boards, laps } = short ? SHORT : FULL;
  const tracks: (() => Track)[] = [
    ...builtIn.map((name) => () => builtInTrack(name)),
    ...Array.from({ length: generated }, (_, i) => () => buildTrack(generateTrack({ seed: seed + i }))),
  ];
  const race = { laps, people: 0, rivals: rivalsOf('mixed', boards) };
  const figures = { tracks: tracks.length, unfinished: 0, respawns: 0, 'hull contacts': 0 };
  const failures: string[] = [];
  for (const build of tracks) {
    const session = await DriveSession.create({ track: build(), solver });
    session.reset(undefined, race);
    const { track, results } = runRace(session, race, () => session.step());
    session.dispose();
    for (const { name, seconds, respawns, hullContacts } of results) {
      figures.unfinished += Number(seconds === null);
      figures.respawns += respawns;
      figures['hull contacts'] += hullContacts;
      if (seconds === null) failures.push(`${track}: ${name} did not finish`);
      if (respawns > 0) failures.push(`${track}: ${name} was put back`);
    }
  }
  return { name: `rivals on ${solver}`, figures, failures };
}
