/** Draws a crowd's world between its ticks, and tells what lies under the pointer. Lengths are game units. */
import { surfaceHeight } from '../../../crowd/relief.js';
import { toScene } from '../../../crowd/metres.js';
import type { Obstacle } from '../../../crowd/movement/mover.js';
import { STRUCTURE_KINDS } from '../../../crowd/rules/catalogue.js';
import type { FlagName } from '../../../crowd/rules/flags.js';
import type { CrowdWorld, Entity } from '../../../crowd/world/crowd-world.js';
import { stencil } from '../../../crowd/world/placement.js';
import type { StencilCell } from '../../../crowd/world/placement.js';
import { createStructure } from '../../../crowd/world/structure.js';
import type { StructureOptions } from '../../../crowd/world/structure.js';
import type { Unit } from '../../../crowd/world/unit.js';
import { lerp } from '../../../core/math/scalar.js';
import { rgb } from '../../render/palette.js';
import { placeOnCanvas } from '../../render/projection.js';
import type { Stage } from '../../render/stage.js';
import { Annotations } from './annotations.js';
import { FigureBatches } from './figure-batches.js';
import type { Stance } from './figure-batches.js';
import { colorsUsed, flagPalette, shownFlags } from './flag-colors.js';
import { addFixtures, addStructure, addUnit, structureStance, unitStance } from './looks.js';
import { Markers } from './markers.js';
import type { Disc } from './markers.js';
import { entityAlong, groundAlong } from './picking.js';
import { sightAt, StrategyCamera } from './strategy-camera.js';
import type { GroundPoint, ScreenPoint } from './strategy-camera.js';
import { TerrainView } from './terrain-view.js';
import { Trails } from './trails.js';

export interface Overlays {
  circles: boolean;
  squares: boolean;
  flags: boolean;
  paths: boolean;
  /** These are text, which the page lays over the view. */
  labels: boolean;
}

/** Of a building about to be placed. Neither red nor green, as its stencil is drawn over it. */
const PREVIEW_COLOR = rgb('#8d93a8');
/** In CSS pixels. A figure narrower than this is lost in the grass, so it stands on a dot of its side's colour. */
const LEAST_FIGURE = 9;
/** Paths drawn at once. More would be a white sheet, so of a larger crowd an even sample is drawn. */
const MAX_PATHS = 300;
/** In metres. Haze is for the sky round the map, and would wash out a far view of the map itself. */
const HAZE_RANGE = 12_000;
const LOAD_COLORS = { gold: rgb('#ffcf2e'), wood: rgb('#8a5a2b') };

/** One for each world: for another map, dispose of it and make a new one. It starts with the whole map in view. */
export class CrowdView {
  readonly camera: StrategyCamera;
  readonly markers = new Markers();
  overlays: Overlays = { circles: false, squares: false, flags: false, paths: false, labels: false };
  /** The one flag that the overlay shows, or null for a summary. */
  flag: FlagName | null = null;
  /** Ids of units or structures. */
  selection: ReadonlySet<number> = new Set();
  hover: number | null = null;
  /** Marked in red, as what blocks a stuck unit. */
  obstacles: readonly Obstacle[] = [];
  /** A structure about to be placed: it is drawn over its red and green stencil. */
  preview: StructureOptions | null = null;
  /** Cells in green or red, as under a brush. */
  brush: readonly StencilCell[] = [];
  /** A circle that stays, as for aiming an area effect or placing a unit. */
  aim: Disc | null = null;
  /** The way ahead of a unit, from its position on. With a selection, only its paths are drawn. */
  pathOf: (id: number) => readonly GroundPoint[] = () => [];
  loadOf: (id: number) => keyof typeof LOAD_COLORS | null = () => null;

  readonly #terrain: TerrainView;
  readonly #fixtures: FigureBatches;
  readonly #movers: FigureBatches;
  readonly #notes: Annotations;
  readonly #flags: Uint8Array;
  readonly #trails = new Trails();
  #flagsInUse: ReturnType<typeof colorsUsed> = new Set();
  /** Where each unit was before the last tick. */
  readonly #before = new WeakMap<Unit, { x: number; y: number }>();
  #drawn: { terrain: number; structures: number };
  #blend = 1;

  constructor(
    private readonly stage: Stage,
    readonly world: CrowdWorld,
  ) {
    const { shading } = stage;
    this.#terrain = new TerrainView(shading, world);
    this.#fixtures = new FigureBatches(shading);
    this.#movers = new FigureBatches(shading);
    this.#notes = new Annotations(shading, world);
    this.#flags = new Uint8Array(world.blocked.length);
    this.#drawn = { terrain: world.terrainVersion, structures: -1 };
    stage.surround({ min: toScene(0, world.height), max: toScene(world.width, 0) });
    shading.weather[2] = HAZE_RANGE;
    this.camera = new StrategyCamera(stage);
    this.camera.limit({ minX: 0, minY: 0, maxX: world.width, maxY: world.height });
    this.camera.frame();
  }

  /** Whether some cell had this flag's colour in the last picture. */
  showsFlag(flag: FlagName): boolean {
    return this.overlays.flags && this.#flagsInUse.has(flag);
  }

  /** Call before each tick, so that `draw` can blend across it. */
  beforeTick(): void {
    this.#trails.extend(this.world.units);
    for (const unit of this.world.units) {
      const place = this.#before.get(unit);
      if (place) [place.x, place.y] = [unit.x, unit.y];
      else this.#before.set(unit, { x: unit.x, y: unit.y });
    }
  }

  /** `blend` runs from before the last tick (0) to after it (1). `frameSeconds` is real time. The caller renders. */
  draw(blend: number, frameSeconds = 1 / 60): void {
    this.#blend = blend;
    this.#followEdits();
    if (this.overlays.flags) this.#drawFlags();
    else this.#terrain.hideFlags();
    this.#drawUnits();
    this.#annotateStructures();
    this.#drawTools(frameSeconds);
    this.#movers.flush();
    this.#notes.flush();
  }

  /** The ground under a point of the page. It may lie beyond the map's edge. */
  groundAt(point: ScreenPoint): GroundPoint {
    return groundAlong(this.world, this.#terrain.peak, sightAt(this.stage, point));
  }

  /** The unit, or else the structure or item, that is drawn under a point of the page. */
  pick(point: ScreenPoint): Entity | null {
    return entityAlong(this.world, (unit) => this.#stance(unit), sightAt(this.stage, point));
  }

  /** The units that are drawn in the box between two points of the page. */
  unitsIn(from: ScreenPoint, to: ScreenPoint): Unit[] {
    const between = (place: ScreenPoint, key: keyof ScreenPoint): boolean =>
      place[key] >= Math.min(from[key], to[key]) && place[key] <= Math.max(from[key], to[key]);
    return this.world.units.filter((unit) => {
      const place = unit.inside ? null : this.screenOf(unit);
      return place !== null && between(place, 'clientX') && between(place, 'clientY');
    });
  }

  /** Where the page shows a point of the ground, or null if it is out of sight. */
  toScreen({ x, y }: GroundPoint, height = surfaceHeight(this.world, x, y)): ScreenPoint | null {
    const place = placeOnCanvas(this.stage.camera, toScene(x, y, height));
    const box = this.stage.engine.getRenderingCanvasClientRect();
    return place && box && { clientX: box.left + place[0] * box.width, clientY: box.top + place[1] * box.height };
  }

  /** Where the page shows the middle of a unit's figure. */
  screenOf(unit: Unit): ScreenPoint | null {
    const stance = this.#stance(unit);
    return this.toScreen(stance, stance.height + stance.halfWidth / 2);
  }

  /** Where the page shows a point of a unit's square. `east` and `north` run from -1 to 1. */
  placeOnSquare(unit: Unit, east: number, north: number): ScreenPoint | null {
    const { x, y } = this.#stance(unit);
    return this.toScreen(
      { x: x + (east * unit.side) / 2, y: y + (north * unit.side) / 2 },
      surfaceHeight(this.world, x, y),
    );
  }

  dispose(): void {
    for (const part of [this.#terrain, this.#fixtures, this.#movers, this.#notes]) part.dispose();
  }

  #stance(unit: Unit): Stance {
    const { x, y } = this.#before.get(unit) ?? unit;
    return unitStance(this.world, unit, lerp(x, unit.x, this.#blend), lerp(y, unit.y, this.#blend));
  }

  #followEdits(): void {
    const { terrainVersion: terrain, structureVersion: structures } = this.world;
    if (terrain === this.#drawn.terrain && structures === this.#drawn.structures) return;
    if (terrain !== this.#drawn.terrain) this.#terrain.refresh();
    addFixtures(this.#fixtures, this.world);
    this.#fixtures.flush();
    this.#drawn = { terrain, structures };
  }

  #drawFlags(): void {
    const cells = shownFlags(this.world, this.flag, this.#flags);
    this.#terrain.showFlags(cells, flagPalette(this.flag));
    this.#flagsInUse = colorsUsed(cells, this.flag);
  }

  #drawUnits(): void {
    const { overlays, selection, world } = this;
    const notes = this.#notes;
    const stride = Math.ceil((selection.size || world.units.length) / MAX_PATHS);
    const { clientWidth, clientHeight } = this.stage.engine.getRenderingCanvas() ?? document.body;
    const leastHalfWidth = ((LEAST_FIGURE / 2) * this.camera.span) / Math.min(clientWidth, clientHeight);
    let pathCount = 0;
    for (const unit of world.units) {
      if (unit.inside) continue;
      const stance = this.#stance(unit);
      addUnit(this.#movers, unit, stance);
      const load = this.loadOf(unit.id);
      if (load) this.#movers.add('load', stance, LOAD_COLORS[load]);
      notes.shadow(stance);
      if (stance.halfWidth < leastHalfWidth) notes.dot(unit, stance);
      notes.health(unit, stance);
      this.#ring(unit.id, stance);
      if (overlays.squares) notes.square(unit, stance);
      if (overlays.circles) notes.circle({ x: stance.x - unit.shift, y: stance.y - unit.shift }, unit.collisionSize);
      const followed = overlays.paths && (selection.size === 0 || selection.has(unit.id));
      if (!followed || pathCount++ % stride > 0) continue;
      notes.trail(this.#trails.of(unit), stance);
      notes.path(unit, stance, this.pathOf(unit.id));
    }
  }

  #annotateStructures(): void {
    const { overlays, selection, hover, world } = this;
    for (const structure of world.structures) {
      const { id, type, kind, health, collisionSize } = structure;
      const singledOut = id === hover || selection.has(id);
      // A wood's circles and cells would bury everything else.
      if (type === 'building' || singledOut) {
        if (overlays.circles) this.#notes.circle(structure, collisionSize);
        if (overlays.squares) this.#notes.texture(structure);
      }
      if (!singledOut && health >= STRUCTURE_KINDS[kind].maxHealth) continue;
      const stance = structureStance(world, structure);
      this.#ring(id, stance);
      this.#notes.health(structure, stance);
    }
  }

  #ring(id: number, stance: Stance): void {
    if (this.selection.has(id)) this.#notes.ring(stance, 'selected');
    else if (id === this.hover) this.#notes.ring(stance, 'hovered');
  }

  #drawTools(frameSeconds: number): void {
    const { preview, aim, world } = this;
    const notes = this.#notes;
    for (const obstacle of this.obstacles) notes.obstacle(obstacle);
    notes.stencil({ cells: this.brush });
    if (preview) {
      notes.stencil(stencil(world, preview));
      addStructure(this.#movers, world, createStructure(0, preview), PREVIEW_COLOR);
    }
    if (aim) notes.disc(aim, aim.radius, aim.color);
    this.markers.draw(notes, frameSeconds, this.overlays.circles);
  }
}
