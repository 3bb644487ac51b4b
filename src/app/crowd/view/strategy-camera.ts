/** The camera of a strategy game: it looks north and down at a point of the ground. Lengths are game units. */
import { METRES_PER_UNIT, toScene } from '../../../crowd/metres.js';
import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import { sightLine } from '../../render/projection.js';
import type { Stage } from '../../render/stage.js';

export interface GroundPoint {
  readonly x: number;
  readonly y: number;
}

export type ScreenPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

export interface Area {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** In radians. The top of the view stays well below the horizon, so every pixel meets the ground's plane. */
const [PITCH, FOV] = [1, 0.7];
/** The least span, eight cells, and the most as a multiple of the map's longer side. */
const [MIN_SPAN, MAX_SPAN_SHARE] = [256, 1.6];
/** The near plane as a share of the distance. The stage's own would leave too few depths for a far view. */
const NEAR_SHARE = 0.05;

export class StrategyCamera {
  #center: GroundPoint = { x: 0, y: 0 };
  #span = 2048;
  #limits: Area = { minX: 0, minY: 0, maxX: 2048, maxY: 2048 };

  constructor(private readonly stage: Stage) {}

  /** The point in the middle of the view. */
  get center(): GroundPoint {
    return this.#center;
  }

  /** How much ground lies across the view's shorter side, at its middle. */
  get span(): number {
    return this.#span;
  }

  /** Keeps the middle of the view within `area`. */
  limit(area: Area): void {
    this.#limits = area;
    this.focus(this.#center);
  }

  focus({ x, y }: GroundPoint, span = this.#span): void {
    const { minX, minY, maxX, maxY } = this.#limits;
    this.#center = { x: clamp(x, minX, maxX), y: clamp(y, minY, maxY) };
    this.#span = clamp(span, MIN_SPAN, Math.max(MIN_SPAN, MAX_SPAN_SHARE * Math.max(maxX - minX, maxY - minY)));
    const distance = (this.#span * METRES_PER_UNIT) / (2 * Math.tan(FOV / 2));
    const target = toScene(this.#center.x, this.#center.y);
    const position = vec3.addScaled(target, [0, Math.sin(PITCH), Math.cos(PITCH)], distance);
    this.stage.camera.minZ = NEAR_SHARE * distance;
    this.stage.setView({ position, target, up: vec3.Y, fov: FOV });
  }

  /** Shows all of `area`, by default the whole map. */
  frame({ minX, minY, maxX, maxY }: Area = this.#limits): void {
    const aspect = this.stage.engine.getAspectRatio(this.stage.camera);
    const [across, along] = [(maxX - minX) / Math.max(aspect, 1), (maxY - minY) * Math.min(aspect, 1)];
    // The near edge looms larger than the far one, so the view stands back and aims a little short.
    const span = Math.max(1.25 * across, 1.05 * along);
    this.focus({ x: (minX + maxX) / 2, y: minY + 0.42 * (maxY - minY) }, span);
  }

  /** Moves the view. For keys, scale the step by `span`. */
  pan(east: number, north: number): void {
    this.focus({ x: this.#center.x + east, y: this.#center.y + north });
  }

  /** Moves the view so that the ground that was under `from` is under `to`. */
  drag(from: ScreenPoint, to: ScreenPoint): void {
    const [held, reached] = [this.groundUnder(from), this.groundUnder(to)];
    this.pan(held.x - reached.x, held.y - reached.y);
  }

  /** Above 1 moves away. The ground under `about` stays under it. */
  zoom(factor: number, about?: ScreenPoint): void {
    const held = about && this.groundUnder(about);
    this.focus(this.#center, this.#span * factor);
    if (!held) return;
    const reached = this.groundUnder(about);
    this.pan(held.x - reached.x, held.y - reached.y);
  }

  groundUnder(point: ScreenPoint): GroundPoint {
    return sightAt(this.stage, point)(0);
  }
}

/** For a point of the page: where its line of sight is at a given height. */
export function sightAt(stage: Stage, point: ScreenPoint): (height: number) => GroundPoint {
  const { origin, direction } = sightLine(stage, point);
  // A pointer that is dragged off the canvas can aim above the horizon, and a tall view can reach it.
  const descent = Math.max(-direction[1], 0.05);
  return (height) => {
    const [x, , z] = vec3.addScaled(origin, direction, (origin[1] - height * METRES_PER_UNIT) / descent);
    return { x: x / METRES_PER_UNIT, y: -z / METRES_PER_UNIT };
  };
}
