import { OpenList } from './open-list.js';
import type { WalkableGrid } from './walkable-grid.js';

/** The plain search that the fast one is checked against: the length to every cell, Infinity where there is no path. */
export function costsFrom({ width, height, cells }: WalkableGrid, startX: number, startY: number): Float64Array {
  const open = (x: number, y: number): boolean =>
    x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] > 0;
  const costs = new Float64Array(width * height).fill(Infinity);
  if (!open(startX, startY)) return costs;
  // A cell is queued again whenever it improves, so the result does not rest on the queue's order.
  const queue = new OpenList();
  costs[startY * width + startX] = 0;
  queue.push(startY * width + startX, 0);
  while (queue.size > 0) {
    const cell = queue.pop();
    const x = cell % width;
    const y = Math.floor(cell / width);
    for (let v = y - 1; v <= y + 1; v++) {
      for (let u = x - 1; u <= x + 1; u++) {
        if (!open(u, v) || !open(u, y) || !open(x, v)) continue;
        const cost = costs[cell] + (u !== x && v !== y ? Math.SQRT2 : 1);
        if (cost >= costs[v * width + u]) continue;
        costs[v * width + u] = cost;
        queue.push(v * width + u, cost);
      }
    }
  }
  return costs;
}
