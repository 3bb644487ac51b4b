/** Racing among other boards: which lane to take, and how fast it is safe to go in it. */
import { clamp, shortWay } from '../../core/math/scalar.js';
import type { Span } from './corridor.js';
import type { RoadPlace } from './road-place.js';

/** In metres between the centres of two boards: the room that is left beside one, and the least that clears it. */
const [PASSING_ROOM, TOUCHING] = [2.4, 1.7];
/** In metres, likewise along the road: nearer than this two boards are side by side, and one follows no nearer. */
const [ALONGSIDE, FOLLOWING] = [4, 4.5];
/** In seconds before it is reached: when to pull out round a board, and when no longer to cut across one that closes. */
const [PULL_OUT_TIME, CUT_IN_TIME] = [1.6, 0.7];
/** In seconds: how far ahead a board's drift across the road is counted on. */
const DRIFT_TIME = 0.18;
/** In m/s² and seconds: the braking that is planned on behind another board, and the delay before it acts. */
const [FOLLOW_BRAKING, REACTION] = [20, 0.15];
/** In m/s: how much slower the board behind goes where two cannot stay side by side. */
const YIELD = 7;
/** In metres. Boards further off than this are no concern yet. */
const SIGHT = 160;
/** In metres: how far it goes outside its room, to keep clear of a board alongside. */
const SQUEEZE = 0.5;
/** A lane that is barred costs as much as one this many metres further across. */
const BARRED_COST = 30;
/** Being near the line counts for less than staying where one is, so that a pass that has begun is kept to. */
const LINE_PULL = 0.6;

export interface Lane {
  /** In metres to the right of the route. */
  readonly offset: number;
  /** The most that the boards ahead allow, in m/s. */
  readonly speed: number;
}

/** `room` is the part of the road to keep to, `line` the offset to take on an empty one, and `wanted` the speed there. */
export interface Intent {
  readonly room: Span;
  /** The room a little further on. */
  readonly narrows: Span;
  readonly line: number;
  readonly wanted: number;
  readonly lapLength: number;
}

/** The offsets that a board covers now and in a moment, widened by `margin`. */
function sweptBy({ offset, drift }: RoadPlace, margin: number): Span {
  const later = offset + drift * DRIFT_TIME;
  return { left: Math.min(offset, later) - margin, right: Math.max(offset, later) + margin };
}

function holds({ left, right }: Span, offset: number): boolean {
  return offset > left && offset < right;
}

export function chooseLane(own: RoadPlace, traffic: readonly RoadPlace[], intent: Intent): Lane {
  const { room, narrows, line, wanted, lapLength } = intent;
  let [left, right] = [-Infinity, Infinity];
  let speed = Infinity;
  let beside: RoadPlace | null = null;
  const slower: { span: Span; urgency: number }[] = [];
  for (const other of traffic) {
    if (other === own) continue;
    const ahead = shortWay(other.station.distance - own.station.distance, lapLength);
    const closing = Math.max(0, Math.sign(ahead) * (own.speed - other.speed));
    const apart = other.offset - own.offset;
    const inLine = Math.abs(apart) < TOUCHING / 2;
    if (Math.abs(ahead) > SIGHT) continue;
    if (!inLine && Math.abs(ahead) < ALONGSIDE + closing * CUT_IN_TIME) {
      // Keep to this side of it, and leave it a lane on the road.
      const span = sweptBy(other, PASSING_ROOM);
      if (apart > 0) right = Math.min(right, span.left, room.right - PASSING_ROOM);
      else left = Math.max(left, span.right, room.left + PASSING_ROOM);
      if (ahead > 0) beside = other;
    }
    if (ahead <= 0) continue;
    const reach = 2 * FOLLOWING + (Math.max(wanted, own.speed) - other.speed) * PULL_OUT_TIME;
    if (wanted > other.speed && ahead < reach) {
      // Where it is, and not where it is going: a row that each dodged the other's drift would weave ever wider.
      const span = { left: other.offset - PASSING_ROOM, right: other.offset + PASSING_ROOM };
      slower.push({ span, urgency: 1 - ahead / (2 * reach) });
    }
    if (holds(sweptBy(other, TOUCHING), own.offset)) {
      const gap = ahead - FOLLOWING - closing * REACTION;
      speed = Math.min(speed, other.speed + (gap > 0 ? Math.sqrt(2 * FOLLOW_BRAKING * gap) : Math.max(gap, -YIELD)));
    }
  }
  // The road ahead is too narrow for both, so the one behind drops back. Until it has, each keeps clear of the other.
  if (beside && Math.max(left, narrows.left) > Math.min(right, narrows.right))
    speed = Math.min(speed, beside.speed - YIELD);
  if (Math.max(left, room.left) > Math.min(right, room.right)) {
    const clear = left > right ? (left + right) / 2 : clamp(line, left, right);
    return { offset: clamp(clear, room.left - SQUEEZE, room.right + SQUEEZE), speed };
  }
  [left, right] = [Math.max(left, room.left), Math.min(right, room.right)];
  const lanes = [line, ...slower.flatMap(({ span }) => [span.left, span.right])].map((it) => clamp(it, left, right));
  const cost = (offset: number): number =>
    slower.reduce((sum, { span, urgency }) => sum + (holds(span, offset) ? BARRED_COST * urgency : 0), 0) +
    LINE_PULL * Math.abs(offset - line) +
    (slower.some(({ span }) => holds(span, line)) ? Math.abs(offset - own.offset) : 0);
  return { offset: lanes.reduce((best, offset) => (cost(offset) < cost(best) ? offset : best)), speed };
}
