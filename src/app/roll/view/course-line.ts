import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Level } from '../../../runner/level.js';

/** In metres along the course, between samples. */
const SPACING = 2;
/** Samples to each side that are averaged, so that the line ignores single platforms. */
const SMOOTHING = 2;

/** A smooth line along the tops of the platforms, for the camera and the scenery to follow. */
export class CourseLine {
  private readonly origin: number;
  private readonly samples: readonly Vec3[];

  constructor({ pieces, checkpoints: [start], finish }: Level) {
    const tops = pieces
      .filter(({ kind }) => kind === 'platform')
      .map(({ position, halfExtents }) => vec3.addScaled(position, vec3.Y, halfExtents[1]))
      .toSorted((a, b) => a[2] - b[2]);
    this.origin = start.position[2];
    let nearest = 0;
    const raw = Array.from({ length: Math.ceil((finish.position[2] - this.origin) / SPACING) + 2 }, (_, i) => {
      const z = this.origin + i * SPACING;
      while (nearest + 1 < tops.length && tops[nearest][2] + tops[nearest + 1][2] <= 2 * z) nearest++;
      return tops.at(nearest) ?? start.position;
    });
    this.samples = raw.map((_, i) => {
      const near = raw.slice(Math.max(0, i - SMOOTHING), i + SMOOTHING + 1);
      return vec3.scale(near.reduce(vec3.add), 1 / near.length);
    });
  }

  at(z: number): Vec3 {
    const place = clamp((z - this.origin) / SPACING, 0, this.samples.length - 1);
    const [x, y] = vec3.lerp(this.samples[Math.floor(place)], this.samples[Math.ceil(place)], place % 1);
    return [x, y, z];
  }
}
