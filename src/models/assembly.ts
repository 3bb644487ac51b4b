import { InputError } from '../core/input-error.js';
import * as vec3 from '../core/math/vec3.js';
import * as affine from './affine.js';
import { checkCount, MAX_COORDINATE, MAX_TRIANGLES, MAX_VERTICES } from './limits.js';
import type { Geometry, Part } from './geometry.js';
import { weld } from './weld.js';

/** Refuses parts that would be too many triangles or vertices once each has its own. */
export function checkSize(parts: readonly Part[]): void {
  checkCount(lengthOf(parts, 'indices') / 3, MAX_TRIANGLES, 'triangles');
  checkCount(lengthOf(parts, 'positions') / 3, MAX_VERTICES, 'vertices');
}

/** Applies each part's transform, and welds them into one mesh. */
export function assemble(name: string, parts: readonly Part[]): Geometry {
  const quantum = parts.reduce(
    (most, { geometry, transform }) =>
      geometry.quantum ? Math.max(most, geometry.quantum * affine.greatestFactor(transform)) : most,
    0,
  );
  return { ...weld(merge(name, parts)), ...(quantum > 0 && { quantum }) };
}

function lengthOf(parts: readonly Part[], array: 'positions' | 'indices'): number {
  return parts.reduce((sum, { geometry }) => sum + geometry[array].length, 0);
}

function merge(name: string, parts: readonly Part[]): Geometry {
  const positions = new Float64Array(lengthOf(parts, 'positions'));
  const indices = new Uint32Array(lengthOf(parts, 'indices'));
  let vertices = 0;
  let corners = 0;
  for (const { geometry, transform } of parts) {
    const count = geometry.positions.length / 3;
    // A mirror turns triangles inside out, and swapping two corners turns them back.
    const order = affine.mirrors(transform) ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < geometry.indices.length; i += 3) {
      for (const corner of order) {
        const vertex = geometry.indices[i + corner];
        if (vertex >= count) throw new InputError(`a face of "${name}" uses vertex ${vertex}, and there are ${count}`);
        indices[corners++] = vertices + vertex;
      }
    }
    for (let i = 0; i < geometry.positions.length; i += 3) {
      const point = affine.apply(transform, vec3.read(geometry.positions, i));
      for (let axis = 0; axis < 3; axis++) positions[3 * vertices + axis] = checkedCoordinate(name, point[axis]);
      vertices++;
    }
  }
  return { positions, indices };
}

function checkedCoordinate(name: string, value: number): number {
  if (Math.abs(value) <= MAX_COORDINATE) return value + 0; // Adding zero turns -0 into 0.
  throw new InputError(
    Number.isFinite(value)
      ? `"${name}" has a vertex over the limit of ${MAX_COORDINATE.toLocaleString('en')} m from the origin`
      : `"${name}" has a coordinate or a transform that is not a finite number`,
  );
}
