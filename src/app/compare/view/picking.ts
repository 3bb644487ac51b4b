/** What is seen along a line of sight. It goes by the triangles that are drawn, so it serves in the past as well. */
import { Ray } from '@babylonjs/core/Culling/ray.core.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { PhysicsScene } from '../../../compare/scene/physics-scene.js';
import * as mat3 from '../../../core/math/mat3.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { MeshData } from '../../render/geometry.js';
import type { SightLine } from '../../render/projection.js';
import { moves } from '../appearance/collider-pieces.js';
import type { Moment } from '../timeline.js';
import { meshBounds } from './extent.js';
import { skinned, transformOf } from './placement.js';
import type { PlacedPiece } from './placement.js';

export interface Picked {
  readonly body: number;
  readonly side: number;
  readonly point: Vec3;
}

const CORNERS = [new Vector3(), new Vector3(), new Vector3()] as const;

function firstHit(ray: Ray, { positions, indices }: MeshData): { distance: number; vertex: number } {
  let nearest = { distance: Infinity, vertex: 0 };
  for (let i = 0; i < indices.length; i += 3) {
    for (let corner = 0; corner < 3; corner++)
      CORNERS[corner].fromArray(positions as number[], 3 * indices[i + corner]);
    const distance = ray.intersectsTriangle(...CORNERS)?.distance ?? Infinity;
    if (distance > 0 && distance < nearest.distance) nearest = { distance, vertex: indices[i] };
  }
  return nearest;
}

/** The moving body in sight on one of these sides. Failing that, the one whose middle is within `slack` radians. */
export function pick(
  scene: PhysicsScene,
  pieces: readonly PlacedPiece[],
  moment: Moment,
  sides: readonly number[],
  { origin, direction }: SightLine,
  slack: number,
): Picked | null {
  let hit = { distance: Infinity, body: -1, side: 0 };
  let near: (Picked & { angle: number }) | null = null;
  for (const side of sides) {
    for (const piece of pieces) {
      if (!piece.local && !piece.skin && (side !== sides[0] || piece.surface.material.blended)) continue;
      const mesh = piece.skin ? { ...piece.surface.mesh, ...skinned(scene, piece, moment, side) } : piece.surface.mesh;
      const [transform, { min, max }] = [transformOf(piece, moment, side), meshBounds(mesh)];
      if (piece.local) {
        const point = affine.apply(transform, vec3.lerp(min, max, 0.5));
        const angle = vec3.distance(vec3.normalize(vec3.sub(point, origin)), direction);
        if (angle < (near?.angle ?? slack)) near = { body: piece.body, side, point, angle };
      }
      // The direction keeps the scale, so that distances are the world's.
      const back = affine.inverse(transform);
      const ray = new Ray(
        new Vector3(...affine.apply(back, origin)),
        new Vector3(...mat3.apply(back.linear, direction)),
      );
      if (!ray.intersectsBoxMinMax(new Vector3(...min), new Vector3(...max))) continue;
      const { distance, vertex } = firstHit(ray, mesh);
      if (distance < hit.distance)
        hit = { distance, side, body: piece.skin ? heaviestBone(piece, vertex) : piece.body };
    }
  }
  const direct = hit.body >= 0 && moves(scene.bodies[hit.body]);
  return direct ? { body: hit.body, side: hit.side, point: vec3.addScaled(origin, direction, hit.distance) } : near;
}

function heaviestBone({ skin, bones }: PlacedPiece, vertex: number): number {
  const weights = [0, 1, 2, 3].map((i) => skin!.weights[4 * vertex + i]);
  return bones![skin!.joints[4 * vertex + weights.indexOf(Math.max(...weights))]];
}
