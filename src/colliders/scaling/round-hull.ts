import { cos, sin } from '../../core/math/elementary.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { polyhedronOf } from '../recognition/polyhedron.js';

/**
 * An icosahedron subdivided twice has 162 vertices, and its faces come within 0.9822 of the middle. Grown by this
 * factor it is within 0.9% of the unit sphere, inside and out. Any scale keeps that share.
 */
const GROWTH = 1.009;
/** A polygon of this many corners is within 0.5% of its circle. */
const RIM_CORNERS = 32;

let directions: readonly Vec3[] | undefined;
let capsuleCorners: readonly { readonly point: Vec3; readonly end: number }[] | undefined;

/** 162 unit vectors, evenly spread, with the six along the axes among them. */
export function evenDirections(): readonly Vec3[] {
  directions ??= subdivide(subdivide(icosahedron()));
  return directions;
}

/** Corners of a hull for a capsule along Y, or for a sphere if `halfHeight` is 0. */
export function roundCorners(radius: number, halfHeight: number): Vec3[] {
  if (halfHeight === 0) return evenDirections().map((point) => vec3.scale(point, GROWTH * radius));
  // The sphere's hull swept along Y. Which end a corner belongs to does not depend on the length.
  capsuleCorners ??= polyhedronOf(
    evenDirections().flatMap((point) => [-2, 2].map((shift) => vec3.addScaled(point, vec3.Y, shift))),
  ).vertices.map(([x, y, z]) => ({ point: [x, y - 2 * Math.sign(y), z], end: Math.sign(y) }));
  return capsuleCorners.map(({ point, end }) =>
    vec3.addScaled(vec3.scale(point, GROWTH * radius), vec3.Y, end * halfHeight),
  );
}

/** Corners of a hull for a cylinder or a cone along Y. */
export function cylinderCorners(bottomRadius: number, topRadius: number, halfHeight: number): Vec3[] {
  const rim = (radius: number, y: number): Vec3[] =>
    Array.from({ length: radius > 0 ? RIM_CORNERS : 1 }, (_, i) => [
      radius * cos((TAU * i) / RIM_CORNERS),
      y,
      radius * sin((TAU * i) / RIM_CORNERS),
    ]);
  return [...rim(bottomRadius, -halfHeight), ...rim(topRadius, halfHeight)];
}

function icosahedron(): Vec3[] {
  const golden = (1 + Math.sqrt(5)) / 2;
  return [-1, 1]
    .flatMap((a) =>
      [-golden, golden].flatMap((b): Vec3[] => [
        [0, a, b],
        [a, b, 0],
        [b, 0, a],
      ]),
    )
    .map((point) => vec3.normalize(point));
}

function subdivide(points: readonly Vec3[]): Vec3[] {
  const { vertices, faces } = polyhedronOf(points);
  const middles = faces.flatMap((face) =>
    face.flatMap((from, corner) => {
      const to = face[(corner + 1) % face.length];
      return from < to ? [vec3.normalize(vec3.add(vertices[from], vertices[to]))] : [];
    }),
  );
  return [...vertices, ...middles];
}
