/** Everything that is drawn to explain a map: overlays, rings, the stencil and passing markers. */
import { cellBlocks } from '../../../crowd/cell-blocks.js';
import { surfaceHeight } from '../../../crowd/relief.js';
import type { Obstacle } from '../../../crowd/movement/mover.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from '../../../crowd/rules/catalogue.js';
import { CELL_SIZE, FLAG } from '../../../crowd/rules/flags.js';
import type { CrowdWorld } from '../../../crowd/world/crowd-world.js';
import type { Stencil } from '../../../crowd/world/placement.js';
import type { Structure } from '../../../crowd/world/structure.js';
import type { Unit } from '../../../crowd/world/unit.js';
import * as vec3 from '../../../core/math/vec3.js';
import { rgb } from '../../render/palette.js';
import type { Rgb } from '../../render/palette.js';
import type { Shading } from '../../render/shading.js';
import type { Stance } from './figure-batches.js';
import { GroundMarks } from './ground-marks.js';
import type { Ink } from './ground-marks.js';
import { teamColor } from './looks.js';
import type { GroundPoint } from './strategy-camera.js';

/** For a legend to match. */
export const MARK_CSS = {
  circle: '#ffe14d',
  square: '#6ff0ff',
  path: '#ffffff',
  trail: '#ffb3e6',
  selected: '#5dff6f',
  refused: '#ff3b3b',
  effect: '#ff9a2e',
} as const;

export type MarkColor = keyof typeof MARK_CSS;

const ink = (color: MarkColor, fill: number, edge: number, opacity = 1): Ink => {
  return { color: rgb(MARK_CSS[color]), fill, edge, opacity };
};
const INKS = {
  circle: ink('circle', 0.1, 1.2),
  position: ink('circle', 1, 1.5),
  square: ink('square', 0.22, 1.2),
  /** The square of a unit that blocks nobody. */
  openSquare: ink('square', 0, 1, 0.6),
  path: ink('path', 0, 1.5, 0.7),
  trail: ink('trail', 0, 1.5, 0.8),
  goal: ink('path', 1, 1.5),
  selected: ink('selected', 0.12, 2),
  hovered: ink('path', 0.15, 2),
  allowed: ink('selected', 0.45, 1, 0.9),
  refused: ink('refused', 0.55, 1.2),
};
const BLACK: Rgb = [0, 0, 0];
const SHADOW: Ink = { color: BLACK, fill: 0.3, edge: 0 };
/** In game units: the radius of a dot, and half the height of a health bar. */
const [DOT, BAR] = [2.5, 4];
/** A ring's radius over its figure's half width. */
const RING = 1.3;

/** For each frame, add everything and then `flush`. */
export class Annotations {
  /** Figures hide these, and nothing hides those `over`. */
  readonly #under: GroundMarks;
  readonly #over: GroundMarks;

  constructor(
    shading: Shading,
    private readonly world: CrowdWorld,
  ) {
    this.#under = new GroundMarks(shading, 'ground marks', false);
    this.#over = new GroundMarks(shading, 'overlays', true);
  }

  /** The attack circle, about a dot on the true position. */
  circle({ x, y }: GroundPoint, radius: number): void {
    const level = this.#level(x, y);
    this.#over.circle(x, y, level, radius, INKS.circle);
    this.#over.circle(x, y, level, DOT, INKS.position);
  }

  square({ side, blocks }: Unit, { x, y }: Stance): void {
    this.#under.rectangle(x, y, this.#level(x, y), side / 2, side / 2, blocks ? INKS.square : INKS.openSquare);
  }

  /** A building has no square: these are the cells that its texture closes to ground. */
  texture({ texture, column, row, x, y }: Structure): void {
    const closed = texture.cells.map((flags) => flags & FLAG.ground);
    for (const block of cellBlocks(texture.columns, closed)) {
      const [halfX, halfY] = [(block.columns * CELL_SIZE) / 2, (block.rows * CELL_SIZE) / 2];
      const [west, south] = [(column + block.column) * CELL_SIZE, (row + block.row) * CELL_SIZE];
      this.#over.rectangle(west + halfX, south + halfY, this.#level(x, y), halfX, halfY, INKS.openSquare);
    }
  }

  /** It shows which place on the ground a unit aloft is over. */
  shadow({ x, y, height, halfWidth }: Stance): void {
    const level = this.#level(x, y);
    if (height > level) this.#under.circle(x, y, level, 0.7 * halfWidth, SHADOW);
  }

  ring({ x, y, height, halfLength, halfWidth }: Stance, kind: 'selected' | 'hovered'): void {
    const level = Math.max(height, this.#level(x, y));
    this.#under.circle(x, y, level, RING * Math.max(halfLength, halfWidth), INKS[kind]);
  }

  /** Only of what is hurt. */
  health(target: Unit | Structure, stance: Stance): void {
    const { maxHealth } = target.type === 'unit' ? UNIT_KINDS[target.kind] : STRUCTURE_KINDS[target.kind];
    const share = target.health / maxHealth;
    if (share >= 1) return;
    const { x, y, height, halfLength, stature } = stance;
    const top = height + (stature ?? 2.6 * halfLength);
    const color = vec3.lerp(INKS.refused.color, INKS.selected.color, share);
    this.#over.rectangle(x, y, top, halfLength, BAR, { color: BLACK, fill: 0.7, edge: 1 });
    this.#over.rectangle(x - halfLength * (1 - share), y, top, halfLength * share, BAR, { color, fill: 1, edge: 0 });
  }

  /** `points` are true positions, and the first is the unit's own. The line is that of the pathing centre. */
  path({ shift }: Unit, stance: Stance, points: readonly GroundPoint[]): void {
    if (points.length < 2) return;
    const level = this.#level(stance.x, stance.y);
    let { x, y } = stance;
    for (let i = 1; i < points.length; i++) {
      const [toX, toY] = [points[i].x + shift, points[i].y + shift];
      this.#over.line(x, y, toX, toY, level, INKS.path);
      [x, y] = [toX, toY];
    }
    this.#over.circle(x, y, level, 2 * DOT, INKS.goal);
  }

  /** The way that a unit has come, up to where it stands. */
  trail(corners: readonly GroundPoint[], stance: Stance): void {
    corners.forEach(({ x, y }, i) => {
      const to = corners[i + 1] ?? stance;
      this.#under.line(x, y, to.x, to.y, Math.max(this.#level(x, y), this.#level(to.x, to.y)), INKS.trail);
    });
  }

  /** For a far view. Its outline keeps it a few pixels wide at any distance. */
  dot({ owner }: Unit, { x, y, halfWidth }: Stance): void {
    const color = vec3.lerp(teamColor(owner), INKS.path.color, 0.25);
    this.#under.circle(x, y, this.#level(x, y), halfWidth, { color, fill: 1, edge: 2 });
  }

  stencil({ cells }: Pick<Stencil, 'cells'>): void {
    for (const { column, row, allowed } of cells) this.#cell(column, row, allowed ? INKS.allowed : INKS.refused);
  }

  obstacle(obstacle: Obstacle): void {
    if (obstacle.kind === 'cell') return this.#cell(obstacle.x / CELL_SIZE, obstacle.y / CELL_SIZE, INKS.refused);
    const unit = this.world.get(obstacle.id);
    if (unit?.type !== 'unit') return;
    const [x, y] = [unit.x + unit.shift, unit.y + unit.shift];
    this.#over.rectangle(x, y, this.#level(x, y), unit.side / 2, unit.side / 2, INKS.refused);
  }

  disc({ x, y }: GroundPoint, radius: number, color: MarkColor, opacity = 1): void {
    this.#over.circle(x, y, this.#level(x, y), radius, ink(color, 0.25, 2.5, opacity));
  }

  flush(): void {
    this.#under.flush();
    this.#over.flush();
  }

  dispose(): void {
    this.#under.dispose();
    this.#over.dispose();
  }

  #cell(column: number, row: number, style: Ink): void {
    const [x, y] = [(column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE];
    this.#over.rectangle(x, y, this.#level(x, y), CELL_SIZE / 2, CELL_SIZE / 2, style);
  }

  #level(x: number, y: number): number {
    return surfaceHeight(this.world, x, y);
  }
}
