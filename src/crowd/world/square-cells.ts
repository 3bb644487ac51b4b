/** The cells under a square, along one axis and in the plane. A cell that the square only touches does not count. */
import { CELL_SIZE } from '../rules/flags.js';
import type { Unit } from './unit.js';

export function firstCell(centre: number, side: number): number {
  return Math.floor((centre - side / 2) / CELL_SIZE);
}

/** One past the last. */
export function endCell(centre: number, side: number): number {
  return Math.ceil((centre + side / 2) / CELL_SIZE);
}

export function squareCovers({ x, y, shift, side }: Unit, column: number, row: number): boolean {
  return (
    column >= firstCell(x + shift, side) &&
    column < endCell(x + shift, side) &&
    row >= firstCell(y + shift, side) &&
    row < endCell(y + shift, side)
  );
}
