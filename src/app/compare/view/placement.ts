/** Where the pieces of a scene are at a moment, on one side. */
import { keyAt } from '../../../compare/scene/physics-scene.js';
import type { PhysicsScene } from '../../../compare/scene/physics-scene.js';
import * as mat3 from '../../../core/math/mat3.js';
import * as vec3 from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { Affine } from '../../../models/affine.js';
import type { Piece } from '../appearance/appearance.js';
import { moves, startOf } from '../appearance/collider-pieces.js';
import type { Moment } from '../timeline.js';

/** A piece, with its place in the frame of its body if that moves. */
export interface PlacedPiece extends Piece {
  readonly local: Affine | null;
  readonly keys?: { readonly interval: number; readonly transforms: readonly Affine[] };
}

export function placed(scene: PhysicsScene, piece: Piece): PlacedPiece {
  const body = piece.body < 0 || piece.skin ? null : scene.bodies[piece.body];
  const local = body && moves(body) ? affine.multiply(affine.inverse(startOf(body)), piece.transform) : null;
  if (!body?.keys || piece.move === undefined) return { ...piece, local };
  return { ...piece, local, keys: { interval: body.keys.interval, ...body.keys.moves[piece.move] } };
}

function frameOf(moment: Moment, side: number, body: number): Affine {
  const { position, rotation } = moment.pose(side, body);
  return { linear: mat3.fromQuat(rotation), offset: position };
}

export function transformOf({ local, keys, body, transform }: PlacedPiece, moment: Moment, side: number): Affine {
  if (!local) return transform;
  const within = keys ? affine.multiply(keyAt(keys.transforms, keys.interval, moment.time), local) : local;
  return affine.multiply(frameOf(moment, side, body), within);
}

/** Linear blend skinning, from the pose at the start: each vertex follows the bodies that its joints belong to. */
export function skinned(
  scene: PhysicsScene,
  { surface: { mesh }, skin, bones = [] }: Piece,
  moment: Moment,
  side: number,
): { positions: Float32Array; normals: Float32Array } {
  const motions = bones.map((body) =>
    body >= 0 && moves(scene.bodies[body])
      ? affine.multiply(frameOf(moment, side, body), affine.inverse(startOf(scene.bodies[body])))
      : affine.IDENTITY,
  );
  const [positions, normals] = [new Float32Array(mesh.positions.length), new Float32Array(mesh.positions.length)];
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    const [[x, y, z], [u, v, w]] = [vec3.read(mesh.positions, at), vec3.read(mesh.normals, at)];
    let total = 0;
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      const weight = skin!.weights[i];
      if (!(weight > 0)) continue;
      const { linear: m, offset } = motions[skin!.joints[i]];
      total += weight;
      for (let row = 0; row < 3; row++) {
        positions[at + row] += weight * (m[3 * row] * x + m[3 * row + 1] * y + m[3 * row + 2] * z + offset[row]);
        normals[at + row] += weight * (m[3 * row] * u + m[3 * row + 1] * v + m[3 * row + 2] * w);
      }
    }
    vec3.write(positions, at, total > 0 ? vec3.scale(vec3.read(positions, at), 1 / total) : [x, y, z]);
  }
  return { positions, normals };
}
