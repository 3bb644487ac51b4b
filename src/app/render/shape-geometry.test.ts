import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { shapeParts } from './shape-geometry.js';

/** The signed volume of what is drawn, by the divergence theorem: right only if it is closed and faces outward. */
function drawnVolume(shape) {
  let volume = 0;
  for (const { geometry, scale } of shapeParts(shape)) {
    const { positions, indices } = geometry();
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[i + corner]));
      volume += (vec3.dot(a, vec3.cross(b, c)) * scale[0] * scale[1] * scale[2]) / 6;
    }
  }
  return volume;
}

const corner = (size) => ({ type: 'hull', points: [0, 0, 0, size, 0, 0, 0, size, 0, 0, 0, size] });

describe('shapeParts', () => {
  it.each([
    [{ type: 'box', halfExtents: [1, 2, 3] }, 48],
    [{ type: 'sphere', radius: 2 }, (4 / 3) * Math.PI * 8],
    [{ type: 'capsule', radius: 0.5, halfHeight: 1 }, Math.PI * (0.25 * 2 + (4 / 3) * 0.125)],
    [corner(3), 4.5],
  ])('draws %j with its own volume', (shape, volume) => {
    expect(Math.abs(drawnVolume(shape) / volume - 1)).toBeLessThan(0.025);
  });

  it('gives equal hulls one key and different hulls another', () => {
    const [a, b, c] = [1, 1, 2].map((size) => shapeParts(corner(size))[0].key);
    expect(a).toBe(b);
    expect(a).not.toBe(c);
  });

  it('places the children of nested compounds', () => {
    const inner = { type: 'compound', children: [{ shape: { type: 'sphere', radius: 1 }, position: [0, 0, 2] }] };
    const rotation = quat.fromAxisAngle(vec3.Y, Math.PI / 2);
    const [part] = shapeParts({ type: 'compound', children: [{ shape: inner, position: [0, 5, 0], rotation }] });
    expect(vec3.distance(part.position, [2, 5, 0])).toBeLessThan(1e-9);
  });
});
