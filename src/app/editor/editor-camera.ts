/** Orbits, pans and zooms about a pivot, which it keeps in the middle of what the panels leave free. */
import { clamp, lerp, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { frame, project } from '../render/framing.js';
import type { Screen } from '../render/framing.js';
import type { SightLine } from '../render/projection.js';
import type { View } from '../render/stage.js';

/** In CSS pixels from the top left corner of the view. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

interface Focus {
  readonly pivot: Vec3;
  /** In metres. */
  readonly range: number;
}

/** In metres. The far end shows the longest track that a file can hold within the stage's far plane. */
const RANGES = [6, 15_000] as const;
/** In radians: just short of straight down, where right would have no meaning. */
const STEEPEST = 1.55;
/** In seconds: the time constant of a glide to a new focus. */
const GLIDE = 0.07;
/** In radians. A track is first seen from this height, and from the best of this many sides. */
const [OVERVIEW_PITCH, SIDES] = [0.8, 16];
/** What is framed gets this much more room than it needs. */
const MARGIN = 1.12;

export class EditorCamera {
  private yaw = 0;
  private pitch = OVERVIEW_PITCH;
  private goal: Focus = { pivot: vec3.ZERO, range: 100 };
  private shown = this.goal;
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');
  /** The lens is that of `frame`. */
  private readonly fov: number;
  screen: Screen;
  view: View;

  constructor(private readonly measure: () => Screen) {
    this.screen = measure();
    this.view = frame([vec3.ZERO], { yaw: 0, pitch: 0, zoom: 1 }, this.screen);
    this.fov = this.view.fov;
  }

  get range(): number {
    return this.shown.range;
  }

  get axes(): { right: Vec3; up: Vec3; back: Vec3 } {
    const { yaw, pitch } = this;
    const back: Vec3 = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    const right: Vec3 = [Math.cos(yaw), 0, -Math.sin(yaw)];
    return { right, up: vec3.cross(back, right), back };
  }

  /** A still, whose `seconds` is 0, has no next frame in which to finish a glide. */
  update(seconds: number): View {
    this.screen = this.measure();
    const lag = seconds > 0 && !this.calm.matches ? Math.exp(-seconds / GLIDE) : 0;
    const { goal, shown } = this;
    this.shown = { pivot: vec3.lerp(goal.pivot, shown.pivot, lag), range: lerp(goal.range, shown.range, lag) };
    const { up, back } = this.axes;
    const position = vec3.addScaled(this.shown.pivot, this.ray(this.middle), -this.range);
    this.view = { position, target: vec3.addScaled(position, back, -this.range), up, fov: this.fov };
    return this.view;
  }

  /** Where `point` is seen, and the pixels that a metre covers there. Null behind the camera. */
  project(point: Vec3): (Pixel & { readonly scale: number }) | null {
    return project(point, this.view, this.screen);
  }

  sightLine(pixel: Pixel): SightLine {
    return { origin: this.view.position, direction: vec3.normalize(this.ray(pixel)) };
  }

  /** In radians. */
  orbit(right: number, down: number): void {
    this.yaw -= right;
    this.pitch = clamp(this.pitch + down, -STEEPEST, STEEPEST);
  }

  /** In pixels, by which the picture moves. */
  pan(x: number, y: number): void {
    const { right, up } = this.axes;
    const shift = vec3.addScaled(vec3.scale(right, -x), up, y);
    const moved = ({ pivot, range }: Focus): Focus => ({
      pivot: vec3.addScaled(pivot, shift, range / this.focal),
      range,
    });
    // A glide under way goes on: two fingers pan and zoom by turns, and neither may take back the other.
    [this.goal, this.shown] = [moved(this.goal), moved(this.shown)];
  }

  /** Above 1 moves away. The point `about` stays where it is seen. */
  zoom(factor: number, about: Vec3 = this.goal.pivot): void {
    const range = clamp(this.goal.range * factor, ...RANGES);
    this.goal = { pivot: vec3.lerp(about, this.goal.pivot, range / this.goal.range), range };
  }

  /** What is under `pixel` at the pivot's depth. */
  pointAt(pixel: Pixel): Vec3 {
    return vec3.addScaled(this.view.position, this.ray(pixel), this.range);
  }

  /** Fits `points` in, from no nearer than `nearest` metres. */
  frame(points: readonly Vec3[], nearest = 0): void {
    this.screen = this.measure();
    const { position, target } = frame(points, { yaw: this.yaw, pitch: this.pitch, zoom: 1 }, this.screen);
    const range = vec3.distance(position, target);
    const pivot = vec3.addScaled(position, this.ray(this.middle), range);
    this.goal = { pivot, range: clamp(Math.max(MARGIN * range, nearest), ...RANGES) };
  }

  /** Turns to the side from which `points` fill the view best. */
  face(points: readonly Vec3[]): void {
    const screen = this.measure();
    // Half a step off the axes, so that no arrow of the gizmo is seen end on.
    const yaws = Array.from({ length: SIDES }, (_, i) => (TAU * (i + 0.5)) / SIDES);
    const ranges = yaws.map((yaw) => {
      const { position, target } = frame(points, { yaw, pitch: OVERVIEW_PITCH, zoom: 1 }, screen);
      return vec3.distance(position, target);
    });
    [this.yaw, this.pitch] = [yaws[ranges.indexOf(Math.min(...ranges))], OVERVIEW_PITCH];
  }

  /** Pans to `point` if it is out of sight or under a panel. */
  reveal(point: Vec3): void {
    const seen = this.project(point);
    const { left, top, right, bottom } = this.screen.free;
    if (seen && seen.x > left && seen.x < right && seen.y > top && seen.y < bottom) return;
    this.goal = { ...this.goal, pivot: point };
  }

  /** Ends a glide. */
  snap(): void {
    this.shown = this.goal;
  }

  private get focal(): number {
    return Math.min(this.screen.width, this.screen.height) / 2 / Math.tan(this.fov / 2);
  }

  private get middle(): Pixel {
    const { left, top, right, bottom } = this.screen.free;
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** From the camera to what is seen at `pixel`, one metre deep. */
  private ray({ x, y }: Pixel): Vec3 {
    const { right, up, back } = this.axes;
    const { width, height } = this.screen;
    const aside = vec3.addScaled(vec3.scale(right, x - width / 2), up, height / 2 - y);
    return vec3.addScaled(vec3.negate(back), aside, 1 / this.focal);
  }
}
