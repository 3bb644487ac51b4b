/** Seeded grids of the kinds that path finders are measured on, for tests and benchmarks. */
import type { Random } from '../../core/math/random.js';
import type { WalkableGrid } from './walkable-grid.js';

export type GridMaker = (width: number, height: number, random: Random) => WalkableGrid;

function paint(
  { width, height, cells }: WalkableGrid,
  x: number,
  y: number,
  w: number,
  h: number,
  value: number,
): void {
  for (let row = y; row < Math.min(y + h, height); row++) {
    cells.fill(value, row * width + Math.min(x, width), row * width + Math.min(x + w, width));
  }
}

/** Each cell is blocked with this chance. */
export function noise(blocked: number): GridMaker {
  return (width, height, random) => {
    const cells = new Uint8Array(width * height).map(() => (random.next() < blocked ? 0 : 1));
    return { width, height, cells };
  };
}

/** Square rooms, with a door of one cell in four walls out of five. */
export function rooms(side: number): GridMaker {
  return (width, height, random) => {
    const grid = { width, height, cells: new Uint8Array(width * height) };
    for (let y = 0; y < height; y += side + 1) {
      for (let x = 0; x < width; x += side + 1) {
        paint(grid, x, y, side, side, 1);
        if (random.below(5) > 0) paint(grid, x + side, y + random.below(side), 1, 1, 1);
        if (random.below(5) > 0) paint(grid, x + random.below(side), y + side, 1, 1, 1);
      }
    }
    return grid;
  };
}

/** A maze with no loop, dug depth first, with corridors this wide. */
export function maze(corridor: number): GridMaker {
  const pitch = corridor + 1;
  return (width, height, random) => {
    const grid = { width, height, cells: new Uint8Array(width * height) };
    const trail = [[0, 0]];
    paint(grid, 0, 0, corridor, corridor, 1);
    while (trail.length > 0) {
      const [x, y] = trail[trail.length - 1];
      const undug = [
        [x + pitch, y],
        [x - pitch, y],
        [x, y + pitch],
        [x, y - pitch],
      ].filter(([u, v]) => u >= 0 && v >= 0 && u < width && v < height && grid.cells[v * width + u] === 0);
      if (undug.length === 0) {
        trail.pop();
        continue;
      }
      const [u, v] = random.pick(undug);
      paint(grid, Math.min(x, u), Math.min(y, v), corridor + Math.abs(u - x), corridor + Math.abs(v - y), 1);
      trail.push([u, v]);
    }
    return grid;
  };
}

/** Open country with ragged woods over about a third of it, like the map of a strategy game. */
export const woods: GridMaker = (width, height, random) => {
  const cellsPerWood = 3000;
  const clumpsPerWood = 60;
  const clump = 6;
  const grid = { width, height, cells: new Uint8Array(width * height).fill(1) };
  for (let wood = 0; wood < (width * height) / cellsPerWood; wood++) {
    let x = random.below(width);
    let y = random.below(height);
    for (let i = 0; i < clumpsPerWood; i++) {
      paint(grid, x, y, clump, clump, 0);
      x = Math.abs(x + random.below(2 * clump + 1) - clump);
      y = Math.abs(y + random.below(2 * clump + 1) - clump);
    }
  }
  return grid;
};
