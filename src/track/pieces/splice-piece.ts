/** Cuts a road, puts a piece in the cut, and closes the road again. */
import { sin } from '../../core/math/elementary.js';
import * as vec3 from '../../core/math/vec3.js';
import { stretchBy } from './stretch.js';
import type { Step } from './stretch.js';
import { turnBetween } from './survey.js';
import type { RoadSample } from './survey.js';
import type { Waypoint } from './waypoints.js';

/** How the rest of the road gives way. */
export interface Compliance {
  /** In metres. Bends and twists tighter than this radius keep their size while anything gentler can lengthen. */
  readonly keptRadius: number;
  /** How readily the road leans, beside how readily it lengthens. */
  readonly lean: number;
}

/** `place` is where it was on the old road, counted in points. A piece's own waypoints have none. */
export type Spliced = Waypoint & { readonly place?: number };

/** In metres and in radians. Road that strays less than this from the line of the cut is straight. */
const STRAY = 0.5;
const STRAY_TURN = 0.01;
/** In metres. A piece that misses the road by less than this leans to meet it, and nothing else moves. */
const SLIGHT = 1;
/** In metres. A piece's last waypoint is left out when the road's next one is nearer than this. */
const SHORTEST_JOIN = 6;

/**
 * The piece starts at `road[cut]`. It takes the place of any plain straight that follows, up to the index `limit`, and
 * the rest of the lap is stretched to make up what is missing. The start stays where it was.
 */
export function splicePiece(
  road: readonly RoadSample[],
  cut: number,
  limit: number,
  piece: readonly Waypoint[],
  compliance: Compliance,
): Spliced[] {
  const entry = road[cut];
  const exit = piece[piece.length - 1].position;
  const beyondExit = (i: number): number => vec3.dot(vec3.sub(road[i].position, exit), entry.forward);
  let resume = cut;
  while (resume < limit && beyondExit(resume) < 0 && continuesStraight(entry, road[resume + 1])) resume++;
  const spare = Math.max(0, beyondExit(resume));

  // The rest of the lap, from the end of the piece round to its start.
  const rest = [...road.slice(resume), ...road.slice(0, cut + 1)];
  const missing = vec3.sub(rest[0].position, vec3.addScaled(exit, entry.forward, spare));
  const taken = vec3.length(missing) < SLIGHT ? missing : vec3.ZERO;
  const chords = stretchBy(stepsOf(rest, compliance), vec3.sub(missing, taken));
  let position = vec3.add(vec3.addScaled(exit, entry.forward, spare), taken);
  const moved = rest.map((waypoint, i) => {
    if (i > 0) position = vec3.add(position, chords[i - 1]);
    return { ...waypoint, position };
  });
  const inner = piece
    .map((one, i) => ({
      ...one,
      position: vec3.addScaled(one.position, taken, i / (piece.length - 1)),
      place: undefined,
    }))
    .slice(1, spare < SHORTEST_JOIN ? -1 : undefined);
  const start = road.length - resume;
  const lap = [...moved.slice(start), ...inner, ...moved.slice(0, start)];
  const home = vec3.sub(road[0].position, lap[0].position);
  return lap.map((waypoint) => ({ ...waypoint, position: vec3.add(waypoint.position, home) }));
}

function continuesStraight(entry: RoadSample, next: RoadSample): boolean {
  const aside = vec3.length(vec3.reject(vec3.sub(next.position, entry.position), entry.forward));
  const sameSection = next.width === entry.width && next.curl === entry.curl && next.line === entry.line;
  return sameSection && !next.gap && aside < STRAY && turnBetween(entry, next) < STRAY_TURN;
}

function stepsOf(rest: readonly RoadSample[], { keptRadius, lean }: Compliance): Step[] {
  const chords = rest.slice(1).map((to, i) => vec3.sub(to.position, rest[i].position));
  const ease = chords.map((chord, i) => {
    // On a Möbius strip the normal is reversed across the start, which is no twist.
    const turn = Math.min(turnBetween(rest[i], rest[i + 1]), turnBetween(rest[i], flipped(rest[i + 1])));
    const tightness = (keptRadius * turn) / vec3.length(chord);
    return 1 / (1 + tightness * tightness * tightness);
  });
  const easiest = Math.max(...ease);
  const length = chords.reduce((sum, chord) => sum + vec3.length(chord), 0);
  let along = 0;
  return chords.map((chord, i) => {
    // The lean fades out toward the piece, which would otherwise be met at an angle.
    const fade = sin((Math.PI * (along + vec3.length(chord) / 2)) / length);
    along += vec3.length(chord);
    return { chord, stretch: rest[i].rigid ? 0 : ease[i] / easiest, lean: lean * fade * fade };
  });
}

function flipped(waypoint: RoadSample): RoadSample {
  return { ...waypoint, up: vec3.negate(waypoint.up) };
}
