/** These packages ship no types. This is the part of each that the benchmark calls. */
declare module 'pathfinding' {
  export interface GridNode {
    opened?: boolean;
    closed?: boolean;
    h?: number;
    parent?: GridNode;
  }
  interface Grid {
    getNodeAt: (x: number, y: number) => GridNode;
  }
  interface Finder {
    findPath(startX: number, startY: number, goalX: number, goalY: number, grid: Grid): number[][];
  }
  type Heuristic = (dx: number, dy: number) => number;
  const pathfinding: {
    Grid: new (blocked: number[][]) => Grid;
    JumpPointFinder(options: { heuristic: Heuristic; diagonalMovement: number }): Finder;
    Heuristic: { octile: Heuristic };
    DiagonalMovement: { OnlyWhenNoObstacles: number };
    Util: { pathLength(path: number[][]): number };
  };
  export default pathfinding;
}

declare module 'ndarray' {
  export default function ndarray(data: Uint8Array, shape: number[]): object;
}

declare module 'l1-path-finder' {
  export default function createPlanner(blocked: object): {
    search(startRow: number, startColumn: number, goalRow: number, goalColumn: number, path: number[]): number;
  };
}
