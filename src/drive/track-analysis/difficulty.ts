/** What each metre of the route asks of the board, as a share of what it can give. */
import { turnAbout } from '../autopilot/driving-line.js';
import { HULL_SIZE } from '../../vehicles/board/hull.js';
import { maxYawRate } from '../../vehicles/board/propulsion.js';
import { DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import { degrees, radians, withinPeriod } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Station, Track } from '../../track/track.js';
import type { Cause, Difficulty, Problem } from './findings.js';
import type { Jump } from './jumps.js';
import { runsOf } from './runs.js';

/** In metres, at most: the board's length, which is the finest that its rays can feel. */
const SPACING = 2;
/**
 * In m/s², about 80 g: 8 m at 80 m/s, the hardest dip or crest over which the ride height has been measured. The board
 * holds on past it, so a load colours the road and is never a problem.
 */
const MAX_LOAD = 800;
/** In metres. The hull touches inside 2 m, and a curve that is sampled every 2 m reads wider than it is. */
const MIN_RADIUS = 3;
/** In radians a metre. The autopilot rides a whole turn of this at top speed, and falls off one of 15°. */
const MAX_TWIST = radians(14);

/** In radians a metre: about the surface's normal, toward it, and about the direction of travel. */
interface Curving {
  readonly bend: number;
  readonly dip: number;
  readonly twist: number;
}

export function rateRoute(
  { route, sharpestCorner = 0 }: Pick<Track, 'route' | 'sharpestCorner'>,
  speed: number,
  jumps: readonly Jump[],
): { difficulty: Difficulty; bends: Problem[] } {
  const count = Math.max(3, Math.ceil(route.length / SPACING));
  const spacing = route.length / count;
  const stations = Array.from({ length: count }, (_, i) => route.at(i * spacing));
  const curves = stations.map((station, i) =>
    curvingAt(stations[(i + count - 1) % count], station, stations[(i + 1) % count], spacing),
  );
  const levels = new Float32Array(count);
  const causes = curves.map(({ bend, dip, twist }, i): Cause => {
    let cause: Cause = 'bend';
    let level = (speed * bend) / maxYawRate(DEFAULT_TUNING, speed);
    const weigh = (other: Cause, share: number): void => {
      if (share > level) [cause, level] = [other, share];
    };
    const load = Math.min(1, (speed * speed * Math.abs(dip)) / MAX_LOAD);
    // On a track of boxes the corners are meant, and the board is set to ride them.
    weigh(dip > 0 ? 'dip' : 'crest', Math.max(sharpestCorner > 0 ? 0 : Math.abs(dip) * MIN_RADIUS, load));
    weigh('twist', twist / MAX_TWIST);
    weigh('narrow', HULL_SIZE[0] / 2 / Math.max(stations[i].halfWidth, HULL_SIZE[0] / 2));
    levels[i] = level;
    return cause;
  });

  const bends = runsOf(count, (i) => levels[i] > 1).map(({ first, last }): Problem => {
    let worst = first;
    for (let i = first; i <= last; i++) if (levels[i % count] > levels[worst]) worst = i % count;
    const { distance, position } = stations[worst];
    const message = describe(causes[worst], curves[worst], speed);
    return { kind: 'bend', from: first * spacing, to: last * spacing, distance, position, message };
  });
  for (const { from, to, level } of jumps) {
    for (let i = Math.floor(from / spacing); i <= Math.ceil(to / spacing); i++) {
      const at = withinPeriod(i, count);
      if (level > levels[at]) [levels[at], causes[at]] = [level, 'jump'];
    }
  }
  return { difficulty: { spacing, levels, causes }, bends };
}

function curvingAt(before: Station, here: Station, after: Station, spacing: number): Curving {
  // In the air the board follows its own path, which `jumps.ts` judges.
  if (before.gap || here.gap || after.gap) return { bend: 0, dip: 0, twist: 0 };
  const [arriving, leaving] = [vec3.sub(here.position, before.position), vec3.sub(after.position, here.position)];
  const left = vec3.cross(here.up, here.forward);
  return {
    bend: Math.abs(turnAbout(here.up, arriving, leaving)) / spacing,
    dip: vec3.dot(vec3.sub(leaving, arriving), here.up) / (spacing * spacing),
    twist: Math.abs(vec3.dot(vec3.sub(after.up, before.up), left)) / (2 * spacing),
  };
}

function describe(cause: Cause, { bend, dip, twist }: Curving, speed: number): string {
  if (cause === 'twist') {
    const turn = (rate: number): string => `${degrees(rate).toFixed(0)}°`;
    return `The road twists ${turn(twist)} a metre, and at speed the board holds ${turn(MAX_TWIST)}.`;
  }
  const radius = 1 / (cause === 'bend' ? bend : Math.abs(dip));
  const lead = `A ${cause} of ${radius.toFixed(radius < 10 ? 1 : 0)} m radius is too tight`;
  if (cause !== 'bend') return `${lead} for the board's hull.`;
  const { turnRate, cornering } = DEFAULT_TUNING;
  const most = Math.min(turnRate * radius, Math.sqrt(cornering * radius));
  return `${lead} at ${speed} m/s. The board holds it up to ${Math.floor(most)} m/s.`;
}
