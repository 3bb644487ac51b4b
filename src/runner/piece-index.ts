import { clamp } from '../core/math/scalar.js';
import type { Level, Piece } from './level.js';
import { lowestTop, pieceDepth } from './piece-pose.js';

/** In metres along Z. */
const CELL = 2;
/** In metres. More than any rule reaches from the ball's centre. */
const NEAR = 1;
/** In seconds. No flight lasts longer, so a platform further ahead cannot catch a falling ball. */
const LONGEST_FLIGHT = 2;

/** Finds a level's pieces by distance along the course, in constant time. */
export class PieceIndex {
  private readonly origin: number;
  private readonly cells: Piece[][];
  private readonly floors: number[];

  constructor(level: Level) {
    this.origin = level.checkpoints[0].position[2];
    const ahead = Math.ceil((LONGEST_FLIGHT * level.speed) / CELL);
    const count = Math.ceil((level.finish.position[2] - this.origin) / CELL) + ahead;
    this.cells = Array.from({ length: count }, () => []);
    const lowest = new Float64Array(count).fill(Infinity);
    for (const piece of level.pieces) {
      const reach = pieceDepth(piece) + NEAR;
      const top = piece.kind === 'platform' ? lowestTop(piece) : Infinity;
      for (let i = this.cell(piece.position[2] - reach); i <= this.cell(piece.position[2] + reach); i++) {
        this.cells[i].push(piece);
        lowest[i] = Math.min(lowest[i], top);
      }
    }
    this.floors = this.cells.map((_, i) => Math.min(...lowest.subarray(i, i + ahead)));
  }

  /** Every piece that ever comes within 1 m of this z, and perhaps a few more. The list is shared, not a copy. */
  at(z: number): readonly Piece[] {
    return this.cells[this.cell(z)];
  }

  /** Likewise for a stretch, each piece once. */
  between(from: number, to: number): Piece[] {
    const found = new Set<Piece>();
    for (let i = this.cell(from); i <= this.cell(to); i++) for (const piece of this.cells[i]) found.add(piece);
    return [...found];
  }

  /** The height of the lowest platform that a ball at this z could still land on; infinite if there is none. */
  floor(z: number): number {
    return this.floors[this.cell(z)];
  }

  /** The longest list that `at` gives. */
  fullestCell(): readonly Piece[] {
    return this.cells.reduce((fullest, cell) => (cell.length > fullest.length ? cell : fullest));
  }

  private cell(z: number): number {
    return clamp(Math.floor((z - this.origin) / CELL), 0, this.cells.length - 1);
  }
}
