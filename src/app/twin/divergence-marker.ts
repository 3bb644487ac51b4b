import { smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Beams } from '../render/beams.js';
import { DIVERGENCE_CSS, rgb } from '../render/palette.js';
import type { Shading } from '../render/shading.js';

const COLOR = rgb(DIVERGENCE_CSS);
/** In metres: wide enough for a vehicle to pass through, and low enough for the label to stay in the chase view. */
const [RING_RADIUS, MAST_HEIGHT] = [1.4, 2];
/** In metres from the camera. The mast fades as it comes near, or a chase camera would pass through a wall of light. */
const MAST_FADE = [4, 12] as const;
const RING_SEGMENTS = 32;

/** A ring and a mast at the place where two runs first parted. */
export class DivergenceMarker {
  private readonly beams: Beams;

  constructor(shading: Shading) {
    this.beams = new Beams(shading, 'divergence');
  }

  /** Returns the top of the mast, where a label belongs. `eye` is the camera's position. */
  draw(position: Vec3, up: Vec3, eye: Vec3): Vec3 {
    const across = vec3.scale(vec3.perpendicular(up), RING_RADIUS);
    const along = vec3.cross(up, across);
    const onRing = (index: number): Vec3 => {
      const angle = (2 * Math.PI * index) / RING_SEGMENTS;
      return vec3.addScaled(vec3.addScaled(position, across, Math.cos(angle)), along, Math.sin(angle));
    };
    for (let i = 0; i < RING_SEGMENTS; i++) this.beams.line(onRing(i), onRing(i + 1), 0.03, COLOR);
    const top = vec3.addScaled(position, up, MAST_HEIGHT);
    const strength = smoothstep(...MAST_FADE, vec3.distance(eye, position));
    this.beams.line(position, top, 0.025, COLOR, strength);
    this.beams.glow(position, top, 0.3, 0.15, vec3.scale(COLOR, 0.5 * strength));
    this.beams.flush();
    return top;
  }

  hide(): void {
    this.beams.flush();
  }
}
