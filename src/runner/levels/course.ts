/**
 * A level while it is being built. A pattern first extends the path and then lays pieces round it, so the path is
 * always clear. Stretches are given as times, since the ball is at z = speed × time.
 */
import { cos, sin, tan } from '../../core/math/elementary.js';
import type { Random } from '../../core/math/random.js';
import { clamp, lerp } from '../../core/math/scalar.js';
import type { Checkpoint, Obstacle, Piece, Platform } from '../level.js';
import { BALL_RADIUS, GRAVITY } from '../motion.js';
import { pathSpan, pathX } from './path.js';
import type { LevelPath } from './path.js';
import type { Rhythm } from './rhythm.js';

// Lengths are in metres. A pair runs from the easiest to the hardest.

export const PLATFORM_WIDTH = 4;
/** From one beat's platform to the next. */
export const MAX_SHIFT = 2;
const HALF_THICKNESS = 0.2;
/** The path stays within this of the middle. */
const CORRIDOR = 6;
/** The path's sideways speed, in m/s: at most two thirds of what the ball can do. */
const PACE = [2.6, 4] as const;
/** From the path to a platform's side, and from the ball's skin to an obstacle. */
const EDGE_MARGIN = [1.1, 0.65] as const;
const OBSTACLE_MARGIN = [0.7, 0.4] as const;
/** The chance that the path turns back on a beat, before it must. */
const TURN_CHANCE = 0.15;
/** In m/s. A step down clears a ball that leaves the edge falling this fast, as at the end of a small bounce. */
const SINK_MARGIN = 0.6;
/** Taller than any jump. */
const BLOCK = { height: 1.5, halfDepth: 0.25, leastWidth: 0.8 } as const;
const GEM_HALF_SIZE = 0.18;

type Extras = Pick<Platform, 'yaw' | 'sway' | 'spin'>;

export class Course {
  readonly pieces: Piece[] = [];
  readonly checkpoints: Checkpoint[] = [];
  readonly path: LevelPath;
  /** The next beat that needs a platform. The path is known as far as this beat. */
  beat = 0;
  /** Of the top of the present platform. */
  height = 0;
  /** The way along X that the path last went, 1 or -1. */
  heading: number;
  /** The number of beats that have an obstacle. */
  obstacles = 0;
  /** The x of the last platform's centre. */
  lastCentre = 0;
  /** The earliest time at which the ball may run off the last platform. */
  private lastEdge = 0;

  constructor(
    readonly rhythm: Rhythm,
    readonly random: Random,
    readonly speed: number,
  ) {
    this.path = { times: [rhythm.time(0)], xs: [0], jumps: [] };
    this.heading = random.pick([-1, 1]);
  }

  get time(): number {
    return this.rhythm.time(this.beat);
  }

  /** Picks from a pair by how hard the present beat is. */
  graded([easy, hard]: readonly [number, number]): number {
    return lerp(easy, hard, this.rhythm.hardness(this.beat));
  }

  x(time: number): number {
    return pathX(this.path, time);
  }

  /** How far the path may go sideways between its end and `beat`. */
  stride(beat: number): number {
    return this.graded(PACE) * (this.rhythm.time(beat) - this.path.times.at(-1)!);
  }

  /** Extends the path to `beat`, `shift` further along X. */
  move(beat: number, shift: number): void {
    this.path.times.push(this.rhythm.time(beat));
    this.path.xs.push(this.path.xs.at(-1)! + shift);
    if (shift !== 0) this.heading = Math.sign(shift);
  }

  /** Extends the path sideways by `distance`: mostly onward, so that the course sweeps from side to side. */
  drift(beat: number, distance = Math.min(MAX_SHIFT, this.stride(beat))): void {
    const heading = this.random.next() < TURN_CHANCE ? -this.heading : this.heading;
    const outside = Math.abs(this.path.xs.at(-1)! + heading * distance) > CORRIDOR;
    this.move(beat, (outside ? -Math.sign(this.path.xs.at(-1)!) || heading : heading) * distance);
  }

  /**
   * Lowers the course so that a ball rolls over the gap before the present beat, and returns the time of the near edge.
   * In t seconds it falls v t + g t² / 2. `slack` is how much later a turned edge may come, in seconds.
   */
  stepDown(slack = 0): number {
    const opens = this.rhythm.opens(this.beat);
    const gap = opens + slack - this.lastEdge;
    this.height -= gap * (SINK_MARGIN + (GRAVITY * gap) / 2);
    return opens;
  }

  /** Ends a pattern whose last platform is that of `beat`. `slack` is how much sooner a turned edge may come. */
  close(beat: number, slack = 0): void {
    if (this.path.times.at(-1)! < this.rhythm.time(beat + 1)) throw new Error('The path must reach the next beat.');
    this.lastEdge = this.rhythm.closes(beat) - slack;
    this.beat = beat + 1;
  }

  /** Where a platform must lie to hold the path: as near to `centre` as the margins allow, and wider if it must be. */
  cover(from: number, to: number, width: number, centre?: number): [x: number, width: number] {
    const [low, high] = pathSpan(this.path, from, to);
    const needed = high - low + 2 * this.graded(EDGE_MARGIN);
    const spare = Math.max(0, width - needed) / 2;
    const middle = (low + high) / 2;
    return [clamp(centre ?? middle, middle - spare, middle + spare), Math.max(width, needed)];
  }

  /** A level platform that holds the path. */
  slab(from: number, to: number, width = PLATFORM_WIDTH, centre?: number, extras: Extras = {}): Platform {
    return this.box(from, to, ...this.cover(from, to, width, centre), extras);
  }

  /** A level platform exactly where it is asked for. */
  box(from: number, to: number, x: number, width: number, extras: Extras = {}): Platform {
    this.lastCentre = x;
    return this.add({
      kind: 'platform',
      position: [x, this.height - HALF_THICKNESS, (this.speed * (from + to)) / 2],
      halfExtents: [width / 2, HALF_THICKNESS, (this.speed * (to - from)) / 2 / cos(extras.yaw ?? 0)],
      ...extras,
    });
  }

  /** A ramp whose top starts at the present height, and leaves the course at the height of its far end. */
  ramp(from: number, to: number, pitch: number, { position, halfExtents }: Platform): void {
    const run = this.speed * (to - from);
    const rise = run * tan(pitch);
    const [y, z] = [this.height + rise / 2, (this.speed * (from + to)) / 2];
    this.add({
      kind: 'platform',
      position: [position[0], y - HALF_THICKNESS * cos(pitch), z + HALF_THICKNESS * sin(pitch)],
      halfExtents: [halfExtents[0], HALF_THICKNESS, run / 2 / cos(pitch)],
      pitch,
    });
    this.height += rise;
  }

  /** A block on one side of the path, out to the platform's edge. With `period`, it slides away and back in that time. */
  block(time: number, side: number, { position, halfExtents }: Platform, period?: number): void {
    const passing = (BLOCK.halfDepth + BALL_RADIUS) / this.speed;
    const nearest = pathSpan(this.path, time - passing, time + passing)[side > 0 ? 1 : 0];
    const face = nearest + side * (BALL_RADIUS + this.graded(OBSTACLE_MARGIN));
    const room = Math.max(BLOCK.leastWidth, side * (position[0] - face) + halfExtents[0]);
    const width = period ? BLOCK.leastWidth : room;
    const reach = period ? Math.max(room - width, BLOCK.leastWidth) / 2 : 0;
    const block: Obstacle = {
      kind: 'obstacle',
      position: [face + side * (width / 2 + reach), this.height + BLOCK.height / 2, this.speed * time],
      halfExtents: [width / 2, BLOCK.height / 2, BLOCK.halfDepth],
    };
    this.add(period ? { ...block, sway: { reach: -side * reach, period, time: time - period / 4 } } : block);
    this.obstacles++;
  }

  /** A gem for a ball that is `lift` above the present platform, and `aside` from the path. */
  gem(time: number, lift = 0, aside = 0): void {
    this.add({
      kind: 'gem',
      position: [this.x(time) + aside, this.height + BALL_RADIUS + GEM_HALF_SIZE + lift, this.speed * time],
      halfExtents: [GEM_HALF_SIZE, GEM_HALF_SIZE, GEM_HALF_SIZE],
    });
  }

  /** The ball at rest on the path. */
  place(time: number): Checkpoint {
    return { time, position: [this.x(time), this.height + BALL_RADIUS, this.speed * time] };
  }

  add<Kind extends Piece>(piece: Kind): Kind {
    this.pieces.push(piece);
    return piece;
  }
}
