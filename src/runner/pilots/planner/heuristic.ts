/**
 * A rough map of the cost still to come, by move and by x, as in A*. It lets a narrow search cross the
 * course early for a platform that is a second away. It sees the level from above and knows nothing of heights:
 *
 *     toGo(move, x) = risk(move, x) + least of toGo(move + 1, x') for x' within a move's reach of x.
 */
import { clamp } from '../../../core/math/scalar.js';
import { TOUCH_REACH } from '../../motion.js';
import type { PredictedBall } from './predicted-ball.js';
import { TICK } from './horizon.js';
import type { Horizon, PosedPiece } from './horizon.js';
import { MOVE_TICKS } from './plan.js';
import { SAFE_MARGIN, COST, risk } from './risks.js';

/** In metres. One cell a move is 4.5 m/s, which leaves a quarter of the steering in hand. */
const CELL = 0.225;
/** Wide enough for all that the ball can reach in the look-ahead. */
const CELLS = 64;
/** What crossing one cell costs in steering. */
const CELL_COST = MOVE_TICKS * COST.steer * 0.5;
/** In metres. An obstacle as low as this is left for the search to jump or go round. */
const JUMPABLE_HALF_HEIGHT = 0.2;

export class Heuristic {
  private readonly toGo: Float64Array;
  private readonly margins = new Float64Array(CELLS);
  /** The x of the first cell. */
  private origin = 0.5;
  /** The stretch of x that the last piece cut covers. */
  private low = 0.5;
  private high = 0.5;

  constructor(private readonly moves: number) {
    this.toGo = new Float64Array((moves + 1) * CELLS);
  }

  update(horizon: Horizon, x: number): void {
    const { toGo } = this;
    this.origin = (Math.round(x / CELL) - CELLS / 2) * CELL;
    for (let move = this.moves - 1; move >= 0; move--) {
      const row = move * CELLS;
      for (let cell = 0, next = row + CELLS; cell < CELLS; cell++, next++) {
        const left = cell > 0 ? toGo[next - 1] : Infinity;
        const right = cell < CELLS - 1 ? toGo[next + 1] : Infinity;
        const aside = (left < right ? left : right) + CELL_COST;
        toGo[row + cell] = aside < toGo[next] ? aside : toGo[next];
      }
      this.addRisks(horizon, move);
    }
  }

  /** For a ball at the end of a move. */
  costToGo(ball: PredictedBall): number {
    if (ball.outcome !== 'running') return 0;
    const place = clamp((ball.lane - this.origin) / CELL, 0, CELLS - 1);
    const cell = Math.min(Math.floor(place), CELLS - 2);
    const at = (ball.tick / MOVE_TICKS) * CELLS + cell;
    return this.toGo[at] + (place - cell) * (this.toGo[at + 1] - this.toGo[at]);
  }

  private addRisks({ pieces, starts, level, time }: Horizon, move: number): void {
    const { toGo, margins, origin } = this;
    const tick = move * MOVE_TICKS;
    const z = level.speed * (time + tick * TICK);
    const row = move * CELLS;
    let supported = false;
    margins.fill(-Infinity);
    for (let i = starts[tick]; i < starts[tick + 1]; i++) {
      const box = pieces[i];
      const isObstacle = box.kind === 'obstacle';
      // An obstacle is deepened, so that a thin one cannot slip between two moves.
      if (box.kind === 'gem' || !this.cut(box, z, isObstacle ? SAFE_MARGIN.obstacle : 0)) continue;
      if (isObstacle && box.halfY < JUMPABLE_HALF_HEIGHT) continue;
      supported ||= box.kind === 'platform';
      const { low, high } = this;
      for (let cell = 0; cell < CELLS; cell++) {
        const x = origin + cell * CELL;
        const inside = x - low < high - x ? x - low : high - x;
        if (isObstacle)
          toGo[row + cell] += MOVE_TICKS * COST.obstacle * risk(-inside - TOUCH_REACH.obstacle, SAFE_MARGIN.obstacle);
        else if (box.kind === 'pad') toGo[row + cell] += MOVE_TICKS * COST.edge * risk(inside, SAFE_MARGIN.pad);
        else if (inside > margins[cell]) margins[cell] = inside;
      }
    }
    if (!supported) return;
    for (let cell = 0; cell < CELLS; cell++)
      toGo[row + cell] += MOVE_TICKS * COST.edge * risk(margins[cell], SAFE_MARGIN.edge);
  }

  /** Cuts a box's outline across the course at `z`. Returns false if the line misses it. */
  private cut({ x, z: centre, halfX, halfZ, cosYaw, sinYaw, cosPitch }: PosedPiece, z: number, extra: number): boolean {
    this.low = -Infinity;
    this.high = Infinity;
    const hit =
      this.clip(cosYaw, -(z - centre) * sinYaw, halfX) &&
      this.clip(sinYaw, (z - centre) * cosYaw, halfZ * cosPitch + extra);
    this.low += x;
    this.high += x;
    return hit;
  }

  /** Keeps the x for which |slope x + offset| ≤ half. */
  private clip(slope: number, offset: number, half: number): boolean {
    if (slope === 0) return Math.abs(offset) <= half;
    const reach = half / Math.abs(slope);
    this.low = Math.max(this.low, -offset / slope - reach);
    this.high = Math.min(this.high, -offset / slope + reach);
    return this.low <= this.high;
  }
}
