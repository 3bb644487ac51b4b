import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { frame, MAX_PITCH } from '../../render/framing.js';
import type { Orbit, Screen } from '../../render/framing.js';
import type { View } from '../../render/stage.js';
import { sizeOf } from './extent.js';
import type { Extent } from './extent.js';

const ZOOM_RANGE = [0.02, 12] as const;
/** In metres. A region is framed as if it were this large, so that a scene of any scale fills the view. */
const FRAMED_SIZE = 20;

/** Looks at a region from a side that a person can turn, shift and zoom. */
export class CompareCamera {
  orbit: Orbit = { yaw: 0, pitch: 0, zoom: 1 };
  private shift: Vec3 = vec3.ZERO;
  private last: View | null = null;

  reset({ yaw, pitch }: Omit<Orbit, 'zoom'> = this.orbit): void {
    [this.orbit, this.shift] = [{ yaw, pitch: clamp(pitch, -MAX_PITCH, MAX_PITCH), zoom: 1 }, vec3.ZERO];
  }

  drag(right: number, down: number): void {
    const { yaw, pitch, zoom } = this.orbit;
    this.orbit = { yaw: yaw - right, pitch: clamp(pitch + down, -MAX_PITCH, MAX_PITCH), zoom };
  }

  zoom(factor: number): void {
    this.orbit = { ...this.orbit, zoom: clamp(this.orbit.zoom * factor, ...ZOOM_RANGE) };
  }

  /** The move in the world that is seen as so many radians to the right and upward. */
  across(right: number, up: number): Vec3 {
    if (!this.last) return vec3.ZERO;
    const sight = vec3.sub(this.last.target, this.last.position);
    return vec3.addScaled(vec3.scale(vec3.cross(sight, this.last.up), right), this.last.up, up * vec3.length(sight));
  }

  pan(right: number, up: number): void {
    this.shift = vec3.add(this.shift, this.across(right, up));
  }

  view(region: Extent, screen: Screen): View {
    const [middle, scale] = [vec3.lerp(region.min, region.max, 0.5), sizeOf(region) / FRAMED_SIZE];
    const points = region.points.map((corner) => vec3.scale(vec3.sub(corner, middle), 1 / scale));
    const view = frame(points, this.orbit, screen);
    const placed = (point: Vec3): Vec3 => vec3.addScaled(vec3.add(middle, this.shift), point, scale);
    return (this.last = { ...view, position: placed(view.position), target: placed(view.target) });
  }
}
