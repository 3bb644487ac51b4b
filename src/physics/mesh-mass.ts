/** The mass properties of triangles: of the solid that they enclose, or else of the triangles themselves. */
import * as mat3 from '../core/math/mat3.js';
import type { Mat3 } from '../core/math/mat3.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { MeshShape } from './shape.js';

/** How a shape of even density spreads its mass. */
export interface MassProperties {
  readonly volume: number;
  /** Of a flat shape, which has no volume to weigh it by among others. */
  readonly area?: number;
  readonly center: Vec3;
  /** The inertia tensor about `center`, for each kilogram. */
  readonly unitInertia: Mat3;
}

/** A mesh counts as closed if its holes put the volume in doubt by less than this share. Real models have cracks. */
const LEAK = 0.02;
/** An open mesh weighs as a shell whose thickness is this share of the root of its area. */
const SHELL_THICKNESS = 0.01;

/** The inertia that goes with a second moment C = mean of r rᵀ: trace(C) 1 - C. */
export function inertiaOfMoment(moment: Mat3): Mat3 {
  const trace = mat3.trace(moment);
  return mat3.addScaled(mat3.diagonal([trace, trace, trace]), moment, -1);
}

export function meshProperties(mesh: MeshShape): MassProperties {
  const { area = 0, ...shell } = shellProperties(mesh);
  const thin = { ...shell, volume: SHELL_THICKNESS * area * Math.sqrt(area) };
  if (!isClosed(mesh, shell.center, area)) return thin;
  const { size, ...solid } = sumSimplices(mesh, shell.center, 4, (a, b, c) => vec3.dot(a, vec3.cross(b, c)) / 6);
  // Pieces that face opposite ways can cancel into what no solid has.
  const isSolid = mat3.principalAxes(solid.unitInertia).values.every((moment) => moment > 0);
  return isSolid ? { ...solid, volume: Math.abs(size) } : thin;
}

export function shellProperties(mesh: MeshShape): MassProperties {
  const origin = vec3.read(mesh.positions, 3 * mesh.indices[0]);
  const { size, ...spread } = sumSimplices(mesh, origin, 3, (a, b, c) => vec3.length(areaVector(a, b, c)));
  return { ...spread, volume: 0, area: size };
}

/**
 * Over a closed surface ∮ n dA = 0 and ∮ r nᵀ dA = V 1, by the divergence theorem. Unlike a count of shared edges,
 * this needs no welding, and lets T-junctions pass.
 */
function isClosed(mesh: MeshShape, origin: Vec3, area: number): boolean {
  let opening = vec3.ZERO;
  const flux = Array.from({ length: 9 }, () => 0);
  forEachTriangle(mesh, origin, (a, b, c) => {
    const normal = areaVector(a, b, c);
    opening = vec3.add(opening, normal);
    addOuter(flux, vec3.add(a, vec3.add(b, c)), normal, 1 / 3);
  });
  const volume = mat3.trace(flux) / 3;
  const doubt = Math.max(...flux.map((value, i) => Math.abs(value - (i % 4 === 0 ? volume : 0))));
  const hasInside = Math.abs(volume) > Number.EPSILON * mesh.indices.length * area * Math.sqrt(area);
  return hasInside && doubt < LEAK * Math.abs(volume) && vec3.length(opening) < LEAK * area;
}

/**
 * Sums triangles (3 corners), or tetrahedra from `origin` to them (4). A simplex of n corners p has its centre at
 * Σp / n, and the second moment (Σ p pᵀ + Σp Σpᵀ) / (n (n + 1)).
 */
function sumSimplices(
  mesh: MeshShape,
  origin: Vec3,
  corners: number,
  sizeOf: (a: Vec3, b: Vec3, c: Vec3) => number,
): { size: number; center: Vec3; unitInertia: Mat3 } {
  let size = 0;
  let first = vec3.ZERO;
  const second = Array.from({ length: 9 }, () => 0);
  forEachTriangle(mesh, origin, (a, b, c) => {
    const weight = sizeOf(a, b, c);
    const sum = vec3.add(a, vec3.add(b, c));
    size += weight;
    first = vec3.addScaled(first, sum, weight / corners);
    for (const p of [a, b, c, sum]) addOuter(second, p, p, weight / (corners * (corners + 1)));
  });
  const center = vec3.scale(first, 1 / size);
  const moment = mat3.addScaled(mat3.scale(second, 1 / size), mat3.outer(center, center), -1);
  return { size, center: vec3.add(origin, center), unitInertia: inertiaOfMoment(moment) };
}

function forEachTriangle(mesh: MeshShape, origin: Vec3, visit: (a: Vec3, b: Vec3, c: Vec3) => void): void {
  const corner = (i: number): Vec3 => vec3.sub(vec3.read(mesh.positions, 3 * mesh.indices[i]), origin);
  for (let i = 0; i < mesh.indices.length; i += 3) visit(corner(i), corner(i + 1), corner(i + 2));
}

function areaVector(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  return vec3.scale(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)), 1 / 2);
}

function addOuter(sum: number[], a: Vec3, b: Vec3, weight: number): void {
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) sum[3 * i + j] += weight * a[i] * b[j];
}
