/**
 * A* over jump points (Harabor and Grastien). Among equal paths it follows only the one that takes its diagonal steps
 * first, so each link from a node to the next is a diagonal run and then a straight run, and only the end is queued.
 */
import { MINUS_X, MINUS_Y, PLUS_X, PLUS_Y } from './jump-table.js';
import type { Landmarks } from './landmarks.js';
import { OpenList } from './open-list.js';
import { DIAGONAL_COST, lengthOf, octileCost, STRAIGHT_COST, TIE_BREAK } from './walkable-grid.js';
import type { BorderedGrid } from './walkable-grid.js';

/** A node's fields. `COST` is a double over the first two words. */
const WORDS = 4;
const PARENT = 2;
const MARK = 3;
/** A mark is the search's stamp, plus `CLOSED` once expanded, plus the direction of arrival. */
const DIRECTION_BITS = 3;
const CLOSED = 4;
const STAMP_STEP = 8;
const LAST_STAMP = 0x3ffffff0;

/** Holds the working memory of a search, which allocates nothing once it has met its largest grid. */
export class JumpSearch {
  private readonly openList = new OpenList();
  private words = new Int32Array(0);
  private costs = new Float64Array(0);
  private stamp = 0;

  private open: Uint8Array = new Uint8Array(0);
  private jumps: Int16Array = new Int16Array(0);
  private landmarks: Landmarks | null = null;
  private stride = 0;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;
  /** The node being expanded. */
  private from = 0;
  /** How many nodes it has reached so far, and the first of them, which is queued only once there is a second. */
  private reached = 0;
  private held = 0;

  /** The length of the shortest path between connected cells. Fills an empty `cells` with the ends of its legs. */
  run(
    grid: BorderedGrid,
    jumps: Int16Array,
    landmarks: Landmarks | null,
    start: number,
    goal: number,
    cells: number[] | null,
  ): number {
    this.landmarks = landmarks;
    if (!this.search(grid, jumps, start, goal)) throw new Error('No path within one region');
    let diagonals = 0;
    for (let node = goal; node !== start;) {
      const parent = this.words[WORDS * node + PARENT];
      diagonals += grid.diagonalsBetween(parent, node);
      cells?.push(node);
      node = parent;
    }
    cells?.push(start);
    cells?.reverse();
    return start === goal ? 0 : lengthOf(this.costs[2 * goal], diagonals);
  }

  private search(grid: BorderedGrid, jumps: Int16Array, start: number, goal: number): boolean {
    this.reset(grid.open.length);
    this.open = grid.open;
    this.stride = grid.stride;
    this.jumps = jumps;
    this.goal = goal;
    this.goalX = goal % grid.stride;
    this.goalY = (goal / grid.stride) | 0;
    if (start === goal) return true;

    const { words, openList } = this;
    this.expandStart(start);
    for (;;) {
      // A lone successor is followed at once, which takes a corridor without estimates or the heap. If a cheaper way
      // to it turns up later, it is opened again. The goal waits its turn, as that is what proves the path shortest.
      let node = this.held;
      if (this.reached !== 1 || node === goal) {
        if (this.reached === 1) this.enqueue(goal);
        if (openList.size === 0) return false;
        node = openList.pop();
        if (node === goal) return true;
      }
      this.reached = 0;
      const mark = words[WORDS * node + MARK];
      if (mark & CLOSED) continue;
      words[WORDS * node + MARK] = mark | CLOSED;
      this.expand(node, mark & DIRECTION_BITS);
    }
  }

  private reset(size: number): void {
    if (this.words.length < WORDS * size || this.stamp >= LAST_STAMP) {
      this.words = new Int32Array(WORDS * size);
      this.costs = new Float64Array(this.words.buffer);
      this.stamp = 0;
    }
    this.stamp += STAMP_STEP;
    this.openList.size = 0;
    this.reached = 0;
  }

  private expandStart(start: number): void {
    const x = start % this.stride;
    const y = (start / this.stride) | 0;
    this.from = start;
    this.costs[2 * start] = 0;
    this.words[WORDS * start + MARK] = this.stamp | CLOSED;
    for (let sign = -1; sign <= 1; sign += 2) {
      this.runAlongX(start, x, y, sign, 0);
      this.runAlongY(start, x, y, sign, 0);
      this.runDiagonally(start, x, y, sign, 1);
      this.runDiagonally(start, x, y, sign, -1);
    }
  }

  /** Goes straight on, and round the end of a wall on either side. */
  private expand(node: number, direction: number): void {
    const { open, stride } = this;
    const y = (node / stride) | 0;
    const x = node - y * stride;
    const sign = direction === PLUS_X || direction === PLUS_Y ? 1 : -1;
    this.from = node;
    if (direction === PLUS_X || direction === MINUS_X) {
      this.runAlongX(node, x, y, sign, 0);
      for (let side = -1; side <= 1; side += 2) {
        if (open[node + side * stride] <= open[node + side * stride - sign]) continue;
        this.runAlongY(node, x, y, side, 0);
        this.runDiagonally(node, x, y, sign, side);
      }
    } else {
      this.runAlongY(node, x, y, sign, 0);
      for (let side = -1; side <= 1; side += 2) {
        if (open[node + side] <= open[node + side - sign * stride]) continue;
        this.runAlongX(node, x, y, side, 0);
        this.runDiagonally(node, x, y, side, sign);
      }
    }
  }

  private runDiagonally(cell: number, x: number, y: number, signX: number, signY: number): void {
    const { open } = this;
    const stepY = signY * this.stride;
    let spent = 0;
    while (open[cell + signX] & open[cell + stepY] & open[cell + signX + stepY]) {
      cell += signX + stepY;
      x += signX;
      y += signY;
      spent += DIAGONAL_COST;
      if (cell === this.goal) return this.reach(cell, PLUS_X, spent);
      this.runAlongX(cell, x, y, signX, spent);
      this.runAlongY(cell, x, y, signY, spent);
    }
  }

  /** `spent` is the cost from the node being expanded to `cell`. */
  private runAlongX(cell: number, x: number, y: number, sign: number, spent: number): void {
    const direction = sign > 0 ? PLUS_X : MINUS_X;
    let steps = this.jumps[4 * cell + direction];
    if (y === this.goalY) steps = stopAtGoal(steps, sign > 0 ? this.goalX - x : x - this.goalX);
    if (steps > 0) this.reach(cell + sign * steps, direction, spent + steps * STRAIGHT_COST);
  }

  private runAlongY(cell: number, x: number, y: number, sign: number, spent: number): void {
    const direction = sign > 0 ? PLUS_Y : MINUS_Y;
    let steps = this.jumps[4 * cell + direction];
    if (x === this.goalX) steps = stopAtGoal(steps, sign > 0 ? this.goalY - y : y - this.goalY);
    if (steps <= 0) return;
    this.reach(cell + sign * steps * this.stride, direction, spent + steps * STRAIGHT_COST);
  }

  private reach(node: number, direction: number, spent: number): void {
    const { words, costs } = this;
    const cost = costs[2 * this.from] + spent;
    if (words[WORDS * node + MARK] >= this.stamp && costs[2 * node] <= cost) return;
    costs[2 * node] = cost;
    words[WORDS * node + PARENT] = this.from;
    words[WORDS * node + MARK] = this.stamp | direction;
    if (++this.reached === 1) {
      this.held = node;
      return;
    }
    if (this.reached === 2) this.enqueue(this.held);
    this.enqueue(node);
  }

  private enqueue(node: number): void {
    const y = (node / this.stride) | 0;
    const direct = octileCost(node - y * this.stride - this.goalX, y - this.goalY);
    const estimate = this.landmarks ? Math.max(direct, this.landmarks.bound(node, this.goal)) : direct;
    this.openList.push(node, this.costs[2 * node] + estimate + estimate * TIE_BREAK);
  }
}

/** Cuts a run short where the goal lies on it, `toGoal` steps ahead. */
function stopAtGoal(jump: number, toGoal: number): number {
  return toGoal > 0 && toGoal <= Math.abs(jump) ? toGoal : jump;
}
