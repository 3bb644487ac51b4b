/** The ways to put a loop, a corkscrew, a wall ride or a jump into a road. */
import { withinPeriod } from '../../core/math/scalar.js';
import { checkChoice, checkKeys, checkRange, checkWholeNumber } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { rollOf, shapeRoad } from '../road.js';
import { checkTrackFile } from '../track-file.js';
import type { RoadCourse, TrackFile } from '../track-file.js';
import { layPiece } from './fitted-piece.js';
import { anchorProps, carryItems } from './carry-items.js';
import { PIECE_KINDS, PIECE_LABELS, PIECE_SIDES, PIECE_SIZES } from './piece-kinds.js';
import type { PieceKind, PieceOptions } from './piece-kinds.js';
import { JUMP } from './piece-shapes.js';
import type { Hand } from './piece-shapes.js';
import { splicePiece } from './splice-piece.js';
import type { Compliance } from './splice-piece.js';
import { survey } from './survey.js';
import type { RoadSample } from './survey.js';
import { toRoadPoints } from './waypoints.js';

/** Tried in this order. The first keeps other stunts as they are; the later ones move the road further. */
const ARRANGEMENTS: readonly (Compliance & { readonly lead: number })[] = [
  { keptRadius: 80, lean: 0.05, lead: 0 },
  { keptRadius: 0, lean: 0.02, lead: 0 },
  { keptRadius: 80, lean: 0.5, lead: 35 },
  { keptRadius: 30, lean: 0.02, lead: 70 },
  { keptRadius: 0, lean: 2, lead: 110 },
  { keptRadius: 80, lean: 0.1, lead: 160 },
];

/**
 * Copies of `file` with a piece after the point of that index, from the least changed road to the most. An `InputError`
 * says why no piece can go there.
 */
export function* pieceLayouts(
  file: TrackFile,
  afterPoint: number,
  kind: PieceKind,
  options: PieceOptions,
): Generator<TrackFile> {
  const course = checkRequest(file, afterPoint, kind, options);
  const road = shapeRoad(course);
  const waypoints = survey(road);
  const anchors = anchorProps(road, file.props);
  const { cut, landing } = findCut(waypoints, afterPoint, road.length);
  const marks = [...(file.boostPads ?? []), ...(file.checkpoints ?? [])].map(({ at }) => at % course.points.length);
  const limit = lastBare(waypoints, cut, [...marks, ...anchors]);
  const hands = handsFor(kind, options, waypoints[cut]);

  for (const { lead, ...compliance } of ARRANGEMENTS) {
    for (const hand of hands) {
      const piece = layPiece(waypoints[cut], { kind, size: options.size ?? 1, hand, lead: lead + landing });
      const lap = splicePiece(waypoints, cut, limit, piece, compliance);
      const changed = carryItems(file, road, anchors, lap, { ...course, points: toRoadPoints(lap) });
      yield checkTrackFile(changed, `With that ${pieceName(kind)}`);
    }
  }
}

function checkRequest(file: TrackFile, afterPoint: number, kind: PieceKind, options: PieceOptions): RoadCourse {
  checkChoice('kind', kind, PIECE_KINDS);
  checkKeys('a piece', options, ['side', 'size']);
  if (options.side !== undefined) checkChoice('side', options.side, PIECE_SIDES);
  if (options.size !== undefined) checkRange('size', options.size, PIECE_SIZES.min, PIECE_SIZES.max);
  const { course } = file;
  if (course.type !== 'road')
    throw new InputError(
      `A ${pieceName(kind)} needs a road, and this is ${course.type === 'boxes' ? 'made of boxes' : `a ${course.type}`}.`,
    );
  const last = course.points.length - 1;
  checkWholeNumber('afterPoint', afterPoint, 0, last);
  if (kind === 'jump' && course.mobius) {
    throw new InputError('A Möbius strip cannot have a jump: the drop on one face would be a wall on the other.');
  }
  return course;
}

/** In the order to try them. A wall is first tried on the high side of a bank, and a jump has no side. */
function handsFor(kind: PieceKind, { side }: PieceOptions, { forward, up }: RoadSample): Hand[] {
  if (side) return [side === 'left' ? 1 : -1];
  if (kind === 'jump') return [1];
  return rollOf(forward, up) < 0 ? [-1, 1] : [1, -1];
}

/** A piece cannot start in the air, so after a lip it starts past the gap. `landing` is the straight still owed. */
function findCut(road: readonly RoadSample[], point: number, length: number): { cut: number; landing: number } {
  let cut = road.findIndex(({ place }) => place === point);
  while (road[cut].gap) cut = (cut + 1) % road.length;
  const owed = road.map(({ gap }, i) =>
    gap ? JUMP.landing - withinPeriod(road[cut].distance - road[(i + 1) % road.length].distance, length) : 0,
  );
  const most = Math.max(...owed);
  /** In metres. Less than this is not worth a point of its own. */
  const shortest = 5;
  return { cut, landing: most < shortest ? 0 : most };
}

/** The last waypoint up to which nothing stands on the road after the cut. */
function lastBare(road: readonly RoadSample[], cut: number, taken: readonly number[]): number {
  const next = Math.min(...taken.filter((place) => place > road[cut].place));
  return road.findLastIndex(({ place }) => place <= next);
}

export function pieceName(kind: PieceKind): string {
  return PIECE_LABELS[kind].toLowerCase();
}
