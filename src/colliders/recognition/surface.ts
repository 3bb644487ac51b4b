import { boundsOf } from '../../core/math/bounds.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { ModelMesh } from '../../models/model.js';

export type Triangle = readonly [number, number, number];

/** A collision mesh, or a piece of one, made ready for measuring. */
export interface Surface {
  readonly points: readonly Vec3[];
  readonly triangles: readonly Triangle[];
  /** The middle of its bounding box. */
  readonly centre: Vec3;
  /** The diagonal of its bounding box, in metres. */
  readonly size: number;
  /** How far, in metres, storing it in a file may have moved one vertex against another. */
  readonly noise: number;
  /** In metres: the spacing of the grid to which an optimiser rounded it, or 0. */
  readonly quantum: number;
}

/** In metres. Vertices this close are one: the two sides of a seam often differ in their last digits. */
const WELD = 1e-7;
/** Single precision rounds by up to 2⁻²⁴ of a coordinate; this allows for three coordinates and two vertices. */
const SINGLE_PRECISION = 2e-7;
/** Text formats round to a fixed number of decimals. These are the usual steps in metres, coarsest first. */
const DECIMAL_STEPS = [1e-3, 1e-4, 1e-5, 1e-6];
/** A coordinate within this share of a step lies on it. The slack is for decimals stored in binary. */
const ON_STEP = 0.01;

export function surfaceOf({ positions, indices, quantum = 0 }: ModelMesh): Surface {
  const points: Vec3[] = [];
  const numbers = new Map<string, number>();
  const weld = (vertex: number): number => {
    const point = vec3.read(positions, 3 * vertex);
    const key = point.map((value) => Math.round(value / WELD)).join();
    const number = numbers.get(key) ?? points.push(point) - 1;
    numbers.set(key, number);
    return number;
  };
  const triangles = new Map<string, Triangle>();
  for (let i = 0; i < indices.length; i += 3) {
    const triangle = [weld(indices[i]), weld(indices[i + 1]), weld(indices[i + 2])] as const;
    // A two-sided mesh holds each triangle twice.
    if (new Set(triangle).size === 3) triangles.set(triangle.toSorted((a, b) => a - b).join(), triangle);
  }
  return measured(points, [...triangles.values()], quantum);
}

/** Some triangles of a surface, with only the points they use. */
export function partOf(whole: Surface, triangles: readonly Triangle[]): Surface {
  const used = [...new Set(triangles.flat())];
  const numbers = new Map(used.map((point, number) => [point, number]));
  const renumber = (point: number): number => numbers.get(point) ?? 0;
  return measured(
    used.map((point) => whole.points[point]),
    triangles.map(([a, b, c]) => [renumber(a), renumber(b), renumber(c)]),
    whole.quantum,
  );
}

/** The least and greatest of `point · direction`. */
export function span(points: readonly Vec3[], direction: Vec3): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (const point of points) {
    const along = vec3.dot(point, direction);
    low = Math.min(low, along);
    high = Math.max(high, along);
  }
  return [low, high];
}

export function mean(points: readonly Vec3[]): Vec3 {
  return vec3.scale(
    points.reduce((sum, point) => vec3.add(sum, point), vec3.ZERO),
    1 / points.length,
  );
}

export function longest(vectors: readonly Vec3[]): Vec3 {
  return vectors.reduce((best, vector) => (vec3.dot(vector, vector) > vec3.dot(best, best) ? vector : best), vec3.ZERO);
}

export function measured(points: readonly Vec3[], triangles: readonly Triangle[], quantum: number): Surface {
  const { min: low, max: high } = boundsOf(points);
  const reach = Math.max(...[...low, ...high].map((value) => Math.abs(value)));
  const noise = SINGLE_PRECISION * reach + decimalStep(points) + quantum / 2;
  return { points, triangles, centre: vec3.lerp(low, high, 0.5), size: vec3.distance(low, high), noise, quantum };
}

/** The step to which the coordinates were rounded, or 0. Whole millimetres were typed, not rounded. */
function decimalStep(points: readonly Vec3[]): number {
  const step = DECIMAL_STEPS.find((size) =>
    points.every((point) => point.every((value) => Math.abs(value / size - Math.round(value / size)) < ON_STEP)),
  );
  return step === undefined || step === DECIMAL_STEPS[0] ? 0 : step;
}
