/** A group's way through a crowd: the next step from each node round its held-up units. `traffic.ts` searches for it. */
import { type FlowField, STEP_X, STEP_Y } from './flow-field.js';

/** A bypass is made of tiles, 2^3 nodes a side. */
const TILE_SHIFT = 3;
const TILE = 1 << TILE_SHIFT;
/** Of a node where the bypass ends and the field takes over. */
const NO_STEP = 8;

export class Bypass {
  /** Where each tile starts in `steps`, by the tile's row and column. */
  private readonly tiles = new Map<number, number>();
  private readonly steps: Uint8Array;
  private readonly stride: number;

  /** It covers each tile that has `least` of these nodes, and the tiles next to those. */
  constructor(
    readonly field: FlowField,
    nodes: readonly number[],
    least: number,
  ) {
    const { tiles } = this;
    const stride = (this.stride = field.clearance.stride);
    const rows = field.clearance.regions.length / stride;
    const counts = new Map<number, number>();
    for (const node of nodes) counts.set(this.tileOf(node), (counts.get(this.tileOf(node)) ?? 0) + 1);
    for (const [centre, count] of counts) {
      if (count < least) continue;
      const [row, column] = [Math.floor(centre / stride), centre % stride];
      for (let j = Math.max(0, row - 1); j <= row + 1 && j * TILE < rows; j++) {
        for (let i = Math.max(0, column - 1); i <= column + 1 && i * TILE < stride; i++) {
          if (!tiles.has(j * stride + i)) tiles.set(j * stride + i, tiles.size * TILE * TILE);
        }
      }
    }
    this.steps = new Uint8Array(tiles.size * TILE * TILE).fill(NO_STEP);
  }

  /** Those that it covers, and from which the goal can be reached. */
  nodes(): number[] {
    const { stride, field } = this;
    const { regions } = field.clearance;
    const nodes: number[] = [];
    for (const tile of this.tiles.keys()) {
      const [south, west] = [Math.floor(tile / stride) * TILE, (tile % stride) * TILE];
      for (let row = south; row < south + TILE && row * stride < regions.length; row++) {
        for (let column = west; column < west + TILE && column < stride; column++) {
          if (regions[row * stride + column] === regions[field.goal]) nodes.push(row * stride + column);
        }
      }
    }
    return nodes;
  }

  /** As in a field, `step` is the one that led the search to the node, so units walk it backwards. */
  setStep(node: number, step: number): void {
    this.steps[this.slotOf(node)] = step;
  }

  /** The node itself, where the bypass ends or does not reach. */
  next(node: number): number {
    const slot = this.slotOf(node);
    const step = slot < 0 ? NO_STEP : this.steps[slot];
    return step === NO_STEP ? node : node - STEP_X[step] - STEP_Y[step] * this.stride;
  }

  private tileOf(node: number): number {
    return ((node / this.stride) >> TILE_SHIFT) * this.stride + ((node % this.stride) >> TILE_SHIFT);
  }

  private slotOf(node: number): number {
    const start = this.tiles.get(this.tileOf(node));
    if (start === undefined) return -1;
    return start + (((node / this.stride) & (TILE - 1)) << TILE_SHIFT) + ((node % this.stride) & (TILE - 1));
  }
}
