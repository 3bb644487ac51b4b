import type { BorderedGrid, Cell } from './walkable-grid.js';

/** The start, the turns and the end of a path, from the ends of its legs. A leg takes its diagonal steps first. */
export function waypointsOf(grid: BorderedGrid, ends: readonly number[]): Cell[] {
  const waypoints: Cell[] = [];
  let x = grid.x(ends[0]);
  let y = grid.y(ends[0]);
  // A heading is 3 * step along y + step along x, which is 0 only at rest.
  let heading = 0;
  for (let i = 1; i < ends.length; i++) {
    const endY = grid.y(ends[i]);
    const endX = x + ends[i] - ends[i - 1] - (endY - y) * grid.stride;
    while (x !== endX || y !== endY) {
      const stepX = +(endX > x) - +(endX < x);
      const stepY = +(endY > y) - +(endY < y);
      if (heading !== 3 * stepY + stepX) waypoints.push({ x, y });
      heading = 3 * stepY + stepX;
      const across = Math.abs(endX - x);
      const along = Math.abs(endY - y);
      const steps = Math.min(across, along) || across + along;
      x = (x + steps * stepX) | 0;
      y = (y + steps * stepY) | 0;
    }
  }
  waypoints.push({ x, y });
  return waypoints;
}
