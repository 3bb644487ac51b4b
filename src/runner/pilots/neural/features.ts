/**
 * All that the network sees: the ball's own motion, and the course cut into slices for the next second of travel.
 * Everything is measured from the ball. A piece that moves is seen where it will be as the ball reaches it.
 */
import { cos, sin, tan } from '../../../core/math/elementary.js';
import { clamp } from '../../../core/math/scalar.js';
import type { RunnerGame } from '../../game.js';
import type { Piece } from '../../level.js';
import { BALL_RADIUS, GRAVITY, STEER_SPEED } from '../../motion.js';
import { piecePosition, pieceYaw } from '../../piece-pose.js';

/** The first slice is centred on the ball. */
export const SLICES = 11;
/** In seconds of travel. */
const SLICE_TIME = 0.1;

export const Own = { sideways: 0, upward: 1, canJump: 2, airTime: 3, speed: 4, count: 5 } as const;
/**
 * `middle` and `narrowness` are of the clear way through the slice: its platform, less any block, and within any pad.
 * A slice over a gap shows the way and the `height` of the next platform. The rest are shares of the slice.
 */
export const Slice = { middle: 0, narrowness: 1, height: 2, gap: 3, hurdle: 4, block: 5, pad: 6, count: 7 } as const;
export const FEATURE_COUNT = Own.count + SLICES * Slice.count;

/** What each feature is measured from or divided by, so that it is near 0 on a plain course and seldom past 1. */
const USUAL = { offset: 1.5, halfWidth: 2, rise: 3, airTime: 0.75, airTimeSpread: 0.1, speed: 8 } as const;
/** No feature is larger, whatever a level holds. */
const LIMIT = 3;
/** An obstacle no taller than this, in metres, can be jumped. */
const HURDLE_HEIGHT = 0.5;
/** In metres. A platform further than this above the ball is a roof. */
const HEADROOM = 2.5;

/** The clear way through each slice, as its least and greatest x. Scratch space for `sense`. */
const lows = new Float64Array(SLICES);
const highs = new Float64Array(SLICES);
const distances = new Float64Array(SLICES);

export function sense(game: RunnerGame, features: Float64Array): void {
  const { position, velocity, level } = game;
  features.fill(0);
  features[Own.sideways] = (2 * velocity[0]) / STEER_SPEED;
  features[Own.upward] = velocity[1] / USUAL.rise;
  features[Own.canJump] = game.canJump ? 1 : 0;
  features[Own.airTime] = ((2 * level.jumpSpeed) / GRAVITY - USUAL.airTime) / USUAL.airTimeSpread;
  features[Own.speed] = (2 * (level.speed - USUAL.speed)) / USUAL.speed;

  const depth = level.speed * SLICE_TIME;
  const pieces = game.index.between(position[2] - depth / 2, position[2] + depth * (SLICES - 0.5));
  distances.fill(Infinity);
  for (const piece of pieces) if (piece.kind === 'platform') sensePlatform(game, piece, features);
  fillGaps(position[0], features);
  for (const piece of pieces) if (piece.kind === 'obstacle' || piece.kind === 'pad') senseOther(game, piece, features);

  for (let slice = 0; slice < SLICES; slice++) {
    const at = start(slice);
    features[at + Slice.middle] = ((lows[slice] + highs[slice]) / 2 - position[0]) / USUAL.offset;
    features[at + Slice.narrowness] = USUAL.halfWidth - (highs[slice] - lows[slice]) / 2;
  }
  for (let i = 0; i < FEATURE_COUNT; i++) features[i] = Math.fround(clamp(features[i], -LIMIT, LIMIT));
}

/** Turns features into those of the same scene with left and right exchanged. */
export function mirrorFeatures(features: Float64Array): void {
  features[Own.sideways] *= -1;
  for (let slice = 0; slice < SLICES; slice++) features[start(slice) + Slice.middle] *= -1;
}

function start(slice: number): number {
  return Own.count + slice * Slice.count;
}

/** How much of a slice lies between two places along the course, all counted in slices. */
function overlap(slice: number, from: number, to: number): number {
  return Math.min(to, slice + 0.5) - Math.max(from, slice - 0.5);
}

/** Until `fillGaps`, a slice's `gap` holds the share of it that has a platform. */
function sensePlatform({ position, level, time }: RunnerGame, piece: Piece, features: Float64Array): void {
  const depth = level.speed * SLICE_TIME;
  const [halfWidth, halfThickness, halfLength] = piece.halfExtents;
  const slope = piece.pitch ? tan(piece.pitch) : 0;
  const stretch = Math.sqrt(1 + slope * slope);
  const ahead = piece.position[2] - position[2];
  const reach = piece.spin ? halfLength : (halfLength / stretch) * (piece.yaw ? Math.abs(cos(piece.yaw)) : 1);
  const from = (ahead - reach) / depth;
  const to = (ahead + reach) / depth;

  for (let slice = Math.max(0, Math.round(from)); slice <= Math.min(SLICES - 1, Math.round(to)); slice++) {
    const along = clamp(slice * depth - ahead, -reach, reach);
    const height = piece.position[1] + halfThickness * stretch + slope * along - (position[1] - BALL_RADIUS);
    if (height > HEADROOM) continue;
    const arrival = time + slice * SLICE_TIME;
    const x = piecePosition(piece, arrival)[0];
    const [low, high] = crossing(halfWidth, halfLength / stretch, pieceYaw(piece, arrival), along);
    features[start(slice) + Slice.gap] += overlap(slice, from, to);

    // Of two platforms in one slice, the nearer to the ball's line counts.
    const distance =
      Math.max(0, x + low - position[0], position[0] - x - high) + Math.abs(slice * depth - ahead - along);
    if (distance >= distances[slice]) continue;
    distances[slice] = distance;
    lows[slice] = x + low;
    highs[slice] = x + high;
    features[start(slice) + Slice.height] = height;
  }
}

/**
 * The least and greatest x of a turned rectangle on the line z = `along`, measured from its centre. Each pair of sides
 * gives a band, |x cos - z sin| ≤ halfWidth and |x sin + z cos| ≤ halfLength, and the rectangle is in both.
 */
function crossing(halfWidth: number, halfLength: number, yaw: number, along: number): [number, number] {
  if (yaw === 0) return [-halfWidth, halfWidth];
  const [c, s] = [cos(yaw), sin(yaw)];
  const sides = c === 0 ? [0, Infinity] : [(along * s) / c, halfWidth / Math.abs(c)];
  const ends = s === 0 ? [0, Infinity] : [(-along * c) / s, halfLength / Math.abs(s)];
  return [Math.max(sides[0] - sides[1], ends[0] - ends[1]), Math.min(sides[0] + sides[1], ends[0] + ends[1])];
}

/** A slice with no platform takes after the next that has one, or failing that the last. */
function fillGaps(ballX: number, features: Float64Array): void {
  let source = distances.findLastIndex((distance) => distance < Infinity);
  for (let slice = SLICES - 1; slice >= 0; slice--) {
    features[start(slice) + Slice.gap] = Math.max(0, 1 - features[start(slice) + Slice.gap]);
    if (distances[slice] < Infinity) source = slice;
    lows[slice] = source < 0 ? ballX : lows[source];
    highs[slice] = source < 0 ? ballX : highs[source];
    if (source >= 0) features[start(slice) + Slice.height] = features[start(source) + Slice.height];
  }
}

/** An obstacle or a pad is shared between the two slices nearest to its centre, which tells its distance exactly. */
function senseOther({ position, level, time }: RunnerGame, piece: Piece, features: Float64Array): void {
  const place = (piece.position[2] - position[2]) / (level.speed * SLICE_TIME);
  const low = 2 * piece.halfExtents[1] <= HURDLE_HEIGHT;
  const feature = piece.kind === 'pad' ? Slice.pad : low ? Slice.hurdle : Slice.block;
  const arrival = time + Math.max(0, place) * SLICE_TIME;
  const x = piecePosition(piece, arrival)[0];
  const yaw = pieceYaw(piece, arrival);
  const [halfWidth, , halfLength] = piece.halfExtents;
  const reach = yaw === 0 ? halfWidth : halfWidth * Math.abs(cos(yaw)) + halfLength * Math.abs(sin(yaw));

  for (let slice = Math.max(0, Math.floor(place)); slice <= Math.min(SLICES - 1, Math.ceil(place)); slice++) {
    if (x + reach < lows[slice] || x - reach > highs[slice]) continue;
    features[start(slice) + feature] += 1 - Math.abs(slice - place);
    if (feature === Slice.pad) {
      lows[slice] = Math.max(lows[slice], x - reach);
      highs[slice] = Math.min(highs[slice], x + reach);
    } else if (feature === Slice.block) {
      // The wider side is the way past.
      if (2 * x > lows[slice] + highs[slice]) highs[slice] = x - reach;
      else lows[slice] = x + reach;
    }
  }
}
