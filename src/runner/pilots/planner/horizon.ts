/**
 * The pieces that the ball can meet at each tick of the look-ahead, posed for that tick. The drive holds the ball to
 * its schedule, so every candidate is at nearly the same z at the same tick, and they all share these lists.
 */
import { cos, sin } from '../../../core/math/elementary.js';
import type { Level, Piece } from '../../level.js';
import { CRASH_LAG, STEP } from '../../motion.js';
import type { PieceIndex } from '../../piece-index.js';
import { pieceDepth, piecePosition, pieceYaw } from '../../piece-pose.js';

export const STEPS_PER_TICK = 2;
/** The step of the prediction, in seconds. */
export const TICK = STEPS_PER_TICK * STEP;
/** In metres from the ball's centre. A piece further off than this neither touches the ball nor worries it. */
export const QUERY_RADIUS = 0.9;

/** A piece at one moment. Every field is a number or a reference, and is overwritten at each decision. */
export class PosedPiece {
  piece!: Piece;
  kind: Piece['kind'] = 'platform';
  x = 0.5;
  y = 0.5;
  z = 0.5;
  halfX = 0.5;
  halfY = 0.5;
  halfZ = 0.5;
  /** Its reach from `z` along the course. */
  depth = 0.5;
  cosYaw = 0.5;
  sinYaw = 0.5;
  cosPitch = 0.5;
  sinPitch = 0.5;
  velocityX = 0.5;
  spinRate = 0.5;

  pose(piece: Piece, depth: number, time: number): void {
    const position = piecePosition(piece, time);
    const yaw = pieceYaw(piece, time);
    const pitch = piece.pitch ?? 0;
    this.piece = piece;
    this.kind = piece.kind;
    this.x = position[0];
    this.y = position[1];
    this.z = position[2];
    this.halfX = piece.halfExtents[0];
    this.halfY = piece.halfExtents[1];
    this.halfZ = piece.halfExtents[2];
    this.depth = depth;
    this.cosYaw = yaw === 0 ? 1 : cos(yaw);
    this.sinYaw = yaw === 0 ? 0 : sin(yaw);
    this.cosPitch = pitch === 0 ? 1 : cos(pitch);
    this.sinPitch = pitch === 0 ? 0 : sin(pitch);
    this.velocityX = piece.sway ? (piecePosition(piece, time + TICK)[0] - position[0]) / TICK : 0;
    this.spinRate = piece.spin?.rate ?? 0;
  }
}

export class Horizon {
  level!: Level;
  /** Of tick 0, in seconds of the song. */
  time = 0;
  /** The pieces of tick i are those from `starts[i]` up to `starts[i + 1]`. */
  readonly pieces: PosedPiece[] = [];
  readonly starts: Int32Array;
  /** For each tick, the height of the lowest platform that could still catch the ball. */
  readonly floors: Float64Array;

  constructor(readonly ticks: number) {
    this.starts = new Int32Array(ticks + 1);
    this.floors = new Float64Array(ticks);
  }

  update(level: Level, index: PieceIndex, time: number): void {
    this.level = level;
    this.time = time;
    const near = index.between(level.speed * time - CRASH_LAG, level.speed * (time + this.ticks * TICK));
    const depths = near.map(pieceDepth);
    let count = 0;
    for (let tick = 0; tick < this.ticks; tick++) {
      const then = time + tick * TICK;
      const z = level.speed * then;
      for (let i = 0; i < near.length; i++) {
        if (Math.abs(near[i].position[2] - z) > depths[i] + QUERY_RADIUS) continue;
        (this.pieces[count++] ??= new PosedPiece()).pose(near[i], depths[i], then);
      }
      this.starts[tick + 1] = count;
      this.floors[tick] = index.floor(z);
    }
  }
}
