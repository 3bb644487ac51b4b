/**
 * The line that rivals aim for: the offset e(s) from the route that bends least, within the corridor and over the
 * boost pads. With κ the route's own curvature, the line's is κ - e'', and it minimises ∫ (κ - e'')² ds plus a
 * little of its length, by Gauss-Seidel sweeps that clamp each offset to its bounds.
 */
import { clamp, lerp, withinPeriod } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { BoostPad, Route, Track } from '../../track/track.js';
import { jumpLimits } from '../track-analysis/jumps.js';
import { findCorridor, MIN_ROOM } from './corridor.js';
import type { Span } from './corridor.js';
import { lineAbove } from './driving-line.js';

/** In metres, about, between the points of the line. */
const SPACING = 4;
/** In metres. Over stretches much longer than this, the line prefers the short way to the straight one. */
const SMOOTHING_LENGTH = 40;
const [SWEEPS, OVER_RELAXATION] = [600, 1.8];
/** In metres across for each metre along: how gradually the room for passing narrows toward a tight place. */
const TAPER = 0.06;
/** Per metre. Aside on a road that twists by τ, a board must steer by τ² e; passing and the line ask no more than these. */
const MAX_TWIST_BEND = { passing: 0.004, line: 0.001 } as const;
/** In radians: how far up the side of a pipe the line goes. Up there, moving aside no longer cuts a bend. */
const LINE_CLIMB = 0.25;
/** In metres: how far inside a pad's sides the line keeps, and how long before a jump it is lined up and takes no pad. */
const [PAD_INSET, RUN_UP] = [0.5, 50];
/** In metres. A board cannot steer in the air, so it takes off within this of the route. */
const JUMP_ROOM = 2.5;

export type RacedTrack = Pick<Track, 'route' | 'boostPads' | 'props' | 'movingProps'>;

/** Curvatures are per metre, and positive to the left. */
export interface LinePlan extends Span {
  /** Of the route: the curvature that needs steering, that which the surface supplies, and its twist in rad/m. */
  readonly bend: number;
  readonly dip: number;
  readonly twist: number;
  /** Of the line, to the right of the route: e, e' and e''. */
  readonly offset: number;
  readonly slope: number;
  readonly swerve: number;
  /** In m/s: what the jump ahead allows. */
  readonly leastSpeed: number;
  readonly mostSpeed: number;
  /** A board is in the air here, and cannot brake. */
  readonly flying: boolean;
}

export class RacingLine {
  readonly spacing: number;

  constructor(
    readonly length: number,
    private readonly points: readonly LinePlan[],
  ) {
    this.spacing = length / points.length;
  }

  /** The point at or before any distance. */
  pointAt(distance: number): LinePlan {
    return this.points[Math.floor(withinPeriod(distance, this.length) / this.spacing) % this.points.length];
  }

  /** One of its numbers, between the points. */
  valueAt(distance: number, key: keyof Omit<LinePlan, 'flying'>): number {
    const share = (withinPeriod(distance, this.length) / this.spacing) % 1;
    return lerp(this.pointAt(distance)[key], this.pointAt(distance + this.spacing)[key], share);
  }
}

const lines = new WeakMap<RacedTrack, RacingLine>();

/** Planned once for each track. */
export function racingLine(track: RacedTrack): RacingLine {
  const line = lines.get(track) ?? planLine(track);
  lines.set(track, line);
  return line;
}

function shapeAt(route: Route, distance: number): Pick<LinePlan, 'bend' | 'dip' | 'twist'> {
  const { bend, dip, forward, up } = lineAbove(route, 0)(distance);
  const turn = vec3.sub(route.at(distance + SPACING / 2).up, route.at(distance - SPACING / 2).up);
  return { bend, dip, twist: vec3.dot(turn, vec3.cross(forward, up)) / SPACING };
}

/** The part of `span` that lies in `wanted`, or the nearest point of it. */
function narrowed({ left, right }: Span, wanted: Span): Span {
  return { left: clamp(wanted.left, left, right), right: clamp(wanted.right, left, right) };
}

function planLine(track: RacedTrack): RacingLine {
  const { route, boostPads } = track;
  const count = Math.max(8, Math.round(route.length / SPACING));
  const spacing = route.length / count;
  const within = (i: number, from: number, to: number): boolean =>
    withinPeriod(i * spacing - from + spacing, route.length) <= to - from + 2 * spacing;
  const jumps = jumpLimits(route);
  const jumpAt = (i: number) => jumps.find(({ from, touchdown }) => within(i, from - RUN_UP, touchdown));
  const shapes = Array.from({ length: count }, (_, i) => shapeAt(route, i * spacing));
  const corridor = findCorridor(track, count).map((span, i) => {
    const { twist } = shapes[i];
    const room = Math.min(
      jumpAt(i) ? JUMP_ROOM : Infinity,
      Math.max(MIN_ROOM, MAX_TWIST_BEND.passing / (twist * twist)),
    );
    return narrowed(span, { left: -room, right: room });
  });
  const padAt = (i: number): BoostPad | undefined =>
    boostPads.find(({ distance, length }) => within(i, distance - length / 2, distance - length / 2));
  const bounds = corridor.map((span, i) => {
    if (jumpAt(i)) return narrowed(span, { left: 0, right: 0 });
    const pad = padAt(i);
    const half = pad ? Math.max(0, pad.width / 2 - PAD_INSET) : Infinity;
    const over = { left: (pad?.offset ?? 0) - half, right: (pad?.offset ?? 0) + half };
    if (pad && over.left <= span.right && over.right >= span.left) return narrowed(span, over);
    const aside = Math.min(
      MAX_TWIST_BEND.line / (shapes[i].twist * shapes[i].twist),
      LINE_CLIMB / Math.abs(route.at(i * spacing).crossCurvature),
    );
    return narrowed(span, { left: -aside, right: aside });
  });
  const turns = shapes.map(({ bend }) => bend * spacing * spacing);
  const offsets = relax(turns, bounds, spacing);
  const room = taper(corridor, TAPER * spacing);
  const points = shapes.map((shape, i): LinePlan => {
    const [before, offset, after] = [offsets[(i + count - 1) % count], offsets[i], offsets[(i + 1) % count]];
    const jump = jumpAt(i);
    const flying = jump !== undefined && within(i, jump.from, jump.touchdown);
    return {
      ...shape,
      left: Math.min(offset, room[i].left),
      right: Math.max(offset, room[i].right),
      offset,
      slope: (after - before) / (2 * spacing),
      swerve: (before - 2 * offset + after) / (spacing * spacing),
      leastSpeed: jump && !flying ? jump.leastSpeed : 0,
      mostSpeed: flying ? jump.mostSpeed : Infinity,
      flying,
    };
  });
  return new RacingLine(route.length, points);
}

/** `turns` are the route's curvatures times the square of the spacing. */
function relax(turns: readonly number[], bounds: readonly Span[], spacing: number): Float64Array {
  const count = turns.length;
  const offsets = Float64Array.from(bounds, ({ left, right }) => clamp(0, left, right));
  const turnAt = (i: number): number =>
    turns[i % count] - (offsets[(i + count - 1) % count] - 2 * offsets[i % count] + offsets[(i + 1) % count]);
  const shortness = (spacing * spacing) / (SMOOTHING_LENGTH * SMOOTHING_LENGTH);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let i = 0; i < count; i++) {
      const gradient = (2 + shortness) * turnAt(i) - turnAt(i + count - 1) - turnAt(i + 1);
      const moved = offsets[i] - (OVER_RELAXATION * gradient) / (6 + 2 * shortness);
      offsets[i] = clamp(moved, bounds[i].left, bounds[i].right);
    }
  }
  return offsets;
}

/** Narrows each span so that neither side closes in by more than `step` from it to the next. */
function taper(spans: readonly Span[], step: number): Span[] {
  const tapered = [...spans];
  for (let k = 2 * spans.length - 1; k >= 0; k--) {
    const [i, next] = [k % spans.length, tapered[(k + 1) % spans.length]];
    tapered[i] = narrowed(tapered[i], { left: next.left - step, right: next.right + step });
  }
  return tapered;
}
