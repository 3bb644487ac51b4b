import type { BorderedGrid, Cell } from './walkable-grid.js';

/**
 * The accepted cell nearest to (x, y) in a straight line, which may be off the grid. Of equals, it takes the nearest to
 * `toward`. It looks through growing square rings until no further ring can hold a better cell.
 */
export function nearestCell(
  grid: BorderedGrid,
  x: number,
  y: number,
  toward: Cell,
  accepts: (index: number) => boolean,
): Cell | null {
  const { width, height } = grid;
  const centreX = Math.min(Math.max(x, 0), width - 1);
  const centreY = Math.min(Math.max(y, 0), height - 1);
  const offGrid = squared(x - centreX, y - centreY);
  let best = -1;
  let bestDistance = Infinity;
  let bestTie = Infinity;
  const consider = (cellX: number, cellY: number): void => {
    const distance = squared(cellX - x, cellY - y);
    if (distance > bestDistance || !accepts(grid.index(cellX, cellY))) return;
    const tie = squared(cellX - toward.x, cellY - toward.y);
    if (distance === bestDistance && tie >= bestTie) return;
    best = grid.index(cellX, cellY);
    bestDistance = distance;
    bestTie = tie;
  };

  for (let ring = 0; ring < Math.max(width, height) && offGrid + ring * ring <= bestDistance; ring++) {
    const left = centreX - ring;
    const right = centreX + ring;
    for (let row = Math.max(centreY - ring, 0); row <= Math.min(centreY + ring, height - 1); row++) {
      if (Math.abs(row - centreY) === ring) {
        for (let column = Math.max(left, 0); column <= Math.min(right, width - 1); column++) consider(column, row);
      } else {
        if (left >= 0) consider(left, row);
        if (right < width) consider(right, row);
      }
    }
  }
  return best < 0 ? null : { x: grid.x(best), y: grid.y(best) };
}

function squared(x: number, y: number): number {
  return x * x + y * y;
}
