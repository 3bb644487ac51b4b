/** The board's four rays, where they hit, the surface normals there and the suspension's forces. */
import type { RayReading } from '../../vehicles/board/hover-board.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Beams } from './beams.js';
import { OVERLAY_CSS, rgb } from './palette.js';
import type { Shading } from './shading.js';

const [RAY, MISS, PUSH, PULL] = [OVERLAY_CSS.ray, OVERLAY_CSS.miss, OVERLAY_CSS.push, OVERLAY_CSS.pull].map(rgb);
/** In metres for each doubling of force. A loop asks fifty times what a bump does, so the scale is logarithmic. */
const ARROW_SCALE = 0.32;
/** In m/s²: an arrow is one doubling long when its ray alone would give the board this acceleration. */
const ARROW_UNIT = 1;
/** In metres: the radius of the cross that shows the surface's plane at a hit. */
const CROSS = 0.22;

export class RayOverlay {
  readonly #beams: Beams;

  constructor(shading: Shading) {
    this.#beams = new Beams(shading, 'rays', true);
  }

  /** `shift` carries the rays from where they were cast to where the board is drawn. */
  draw(rays: readonly RayReading[], mass: number, shift: Vec3): void {
    for (const { origin, direction, length, hit, force } of rays) {
      const from = vec3.add(origin, shift);
      const to = vec3.addScaled(from, direction, hit?.distance ?? length);
      this.#beams.line(from, to, 0.014, hit ? RAY : MISS, 0.9);
      this.#beams.dot(from, 0.04, hit ? RAY : MISS);
      if (!hit) continue;
      const side = vec3.perpendicular(hit.normal);
      for (const arm of [side, vec3.cross(side, hit.normal)]) {
        this.#beams.line(vec3.addScaled(to, arm, -CROSS), vec3.addScaled(to, arm, CROSS), 0.012, RAY, 0.8);
      }
      this.#beams.dot(to, 0.06, RAY);
      const size = ARROW_SCALE * Math.log2(1 + vec3.length(force) / (mass * ARROW_UNIT));
      const tip = vec3.addScaled(from, vec3.normalize(force), size);
      this.#beams.arrow(from, tip, 0.035, vec3.dot(force, hit.normal) >= 0 ? PUSH : PULL);
    }
    this.#beams.flush();
  }

  dispose(): void {
    this.#beams.dispose();
  }
}
