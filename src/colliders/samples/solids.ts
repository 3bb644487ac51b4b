/** What the samples are modelled from. Lengths are metres and angles degrees. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { radians, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { joinTriangles, lathe, placeTriangles, shapeTriangles } from '../export/shape-triangles.js';
import type { ProfilePoint, Triangles } from '../export/shape-triangles.js';
import type { ModelMesh } from '../../models/model.js';

/** Artists keep collision meshes coarse. */
export const COARSE = 8;

export function node(name: string, ...parts: Triangles[]): ModelMesh {
  return { name, ...joinTriangles(parts) };
}

export function turn(axis: Vec3, angle: number): Quat {
  return quat.fromAxisAngle(axis, radians(angle));
}

export function box(size: Vec3, position: Vec3, rotation?: Quat): Triangles {
  return shapeTriangles({ shape: { type: 'box', halfExtents: vec3.scale(size, 0.5) }, position, rotation });
}

/** A box with its edges cut back by `cut`. */
export function bevelledBox(size: Vec3, cut: number, position: Vec3, rotation?: Quat): Triangles {
  const slabs = [0, 1, 2].map((full) => {
    const cutBack = size.map((length, axis) => (axis === full ? length : length - 2 * cut));
    return box(vec3.read(cutBack, 0), position, rotation);
  });
  return hull(...slabs);
}

export function ball(radius: number, position: Vec3, segments?: number): Triangles {
  return shapeTriangles({ shape: { type: 'sphere', radius }, position }, segments);
}

/** A capsule whose straight part runs between two points. */
export function limb(radius: number, from: Vec3, to: Vec3, segments?: number): Triangles {
  const shape = { type: 'capsule', radius, halfHeight: vec3.distance(from, to) / 2 } as const;
  const rotation = quat.between(vec3.Y, vec3.normalize(vec3.sub(to, from)));
  return shapeTriangles({ shape, position: vec3.lerp(from, to, 0.5), rotation }, segments);
}

export function hull(...parts: Triangles[]): Triangles {
  return shapeTriangles({ shape: { type: 'hull', points: joinTriangles(parts).positions } });
}

/** It lies flat until it is turned. */
export function torus(radius: number, thickness: number, position: Vec3, rotation?: Quat): Triangles {
  const profile = Array.from({ length: 12 }, (_, i): ProfilePoint => {
    const angle = (TAU * i) / 12;
    return [radius + (thickness / 2) * cos(angle), (thickness / 2) * sin(angle)];
  });
  return placeTriangles(lathe(profile, 24, true), position, rotation);
}

/** A solid spun about Y, with flat ends. `outline` is radius, height, radius, height and so on, from the bottom. */
export function spindle(outline: readonly number[], segments: number, position?: Vec3): Triangles {
  const side = Array.from({ length: outline.length / 2 }, (_, i): ProfilePoint => [outline[2 * i], outline[2 * i + 1]]);
  const [radius, top] = side[side.length - 1];
  const lid: ProfilePoint[] = radius > 0 ? [[0, top]] : [];
  return placeTriangles(lathe([[0, side[0][1]], ...side, ...lid], segments), position);
}
