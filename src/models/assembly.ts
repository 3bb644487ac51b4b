import * as vec3 from '../core/math/vec3.js';
import { InputError } from '../core/input-error.js';
import type { Model, ModelMesh } from './model.js';
import * as affine from './affine.js';
import type { Affine } from './affine.js';
import { checkCount, MAX_COORDINATE, MAX_TRIANGLES, MAX_VERTICES } from './limits.js';
import { weld } from './weld.js';

export type Geometry = Pick<ModelMesh, 'positions' | 'indices'>;

export interface Part {
  readonly geometry: Geometry;
  /** From the geometry's space to the model's. */
  readonly transform: Affine;
}

/** What a format's reader gives: geometry as it is stored, and where each copy of it goes. */
export interface ParsedModel {
  readonly nodes: readonly { readonly name: string; readonly parts: readonly Part[]; readonly generated?: true }[];
  readonly warnings: readonly string[];
  readonly fallback?: Model['fallback'];
}

/** Moves each node's parts to the model's space and welds them into one mesh. */
export function assemble(parsed: ParsedModel): Model {
  const everyPart = parsed.nodes.flatMap((node) => node.parts);
  checkCount(lengthOf(everyPart, 'indices') / 3, MAX_TRIANGLES, 'triangles');
  checkCount(lengthOf(everyPart, 'positions') / 3, MAX_VERTICES, 'vertices');

  const meshes: ModelMesh[] = [];
  const warnings = [...parsed.warnings];
  for (const { parts, ...node } of parsed.nodes) {
    const { name } = node;
    if (lengthOf(parts, 'indices') === 0) continue;
    const geometry = weld(merge(name, parts));
    // A stretched sphere can only be told from an egg in the space where it was made.
    const stretch = affine.distorts(parts[0].transform) ? { transform: parts[0].transform } : {};
    if (geometry.indices.length > 0) meshes.push({ ...node, ...geometry, ...stretch });
    else warnings.push(`"${name}" was left out: its triangles have no size. Check it for a scale of zero.`);
  }
  if (meshes.length === 0) throw new InputError(['the model has no triangles', ...warnings.slice(0, 1)].join('. '));
  return { meshes, warnings, ...(parsed.fallback && { fallback: parsed.fallback }) };
}

function lengthOf(parts: readonly Part[], array: keyof Geometry): number {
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
