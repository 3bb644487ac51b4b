/** Places a camera so that a set of points just fills the part of the window that the panels leave free. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { View } from './stage.js';

/** In radians, across the shorter side of the window. A long lens keeps distances comparable across the picture. */
const FOV = 0.62;
/** In metres: no point comes closer than this, which is beyond the near plane. */
const MIN_DEPTH = 0.3;
/** In radians: short of straight down or up, where the view has no right-hand side. */
export const MAX_PITCH = 1.5;

/** In CSS pixels from the top left corner of the window. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly free: Area;
}

export interface Orbit {
  /** In radians about Y, from +Z. */
  readonly yaw: number;
  /** In radians above the horizon. */
  readonly pitch: number;
  /** Above 1 is further away than the points need. */
  readonly zoom: number;
}

/** In CSS pixels. */
function focalLength({ width, height }: Screen): number {
  return Math.min(width, height) / 2 / Math.tan(FOV / 2);
}

function axes(back: Vec3): readonly [right: Vec3, up: Vec3] {
  const right = vec3.normalize(vec3.cross(vec3.Y, back));
  return [right, vec3.cross(back, right)];
}

/**
 * A camera at c across and d along `back` sees a point (x, z) between the edges with slopes `low` and `high` if
 * low (d - z) <= x - c <= high (d - z). Gives the least d that allows this for all points, and the middle c for any d.
 */
function fitAxis(points: readonly Vec3[], across: Vec3, back: Vec3, low: number, high: number) {
  const reach = (slope: number) => points.map((point) => vec3.dot(point, vec3.addScaled(across, back, slope)));
  const [most, least] = [Math.max(...reach(high)), Math.min(...reach(low))];
  return { distance: (most - least) / (high - low), center: (d: number) => (most + least - (high + low) * d) / 2 };
}

export function frame(points: readonly Vec3[], { yaw, pitch, zoom }: Orbit, screen: Screen): View {
  const back: Vec3 = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const [right, up] = axes(back);
  const { width, height, free } = screen;
  const focal = focalLength(screen);
  const x = fitAxis(points, right, back, (free.left - width / 2) / focal, (free.right - width / 2) / focal);
  const y = fitAxis(points, up, back, (height / 2 - free.bottom) / focal, (height / 2 - free.top) / focal);
  const depths = points.map((point) => vec3.dot(point, back));
  const middle = (Math.min(...depths) + Math.max(...depths)) / 2;
  const range = Math.max(
    MIN_DEPTH,
    zoom * (Math.max(x.distance, y.distance, Math.max(...depths) + MIN_DEPTH) - middle),
  );
  const distance = middle + range;
  const sideways = vec3.addScaled(vec3.scale(right, x.center(distance)), up, y.center(distance));
  const position = vec3.addScaled(sideways, back, distance);
  return { position, target: vec3.addScaled(position, back, -range), up, fov: FOV };
}

/** Where a point is seen, and how many pixels a metre covers there. `null` behind the camera. */
export function project(point: Vec3, view: View, screen: Screen): { x: number; y: number; scale: number } | null {
  const back = vec3.normalize(vec3.sub(view.position, view.target));
  const [right, up] = axes(back);
  const sight = vec3.sub(point, view.position);
  const depth = -vec3.dot(sight, back);
  if (depth <= 0) return null;
  const scale = focalLength(screen) / depth;
  return {
    x: screen.width / 2 + scale * vec3.dot(sight, right),
    y: screen.height / 2 - scale * vec3.dot(sight, up),
    scale,
  };
}
