/** Scenes with every kind of shape, which only our adapter takes. */
import { cos, sin } from '../../src/core/math/elementary.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { MeshShape, Shape } from '../../src/physics/shape.js';
import { CUBE, pileOf, SPHERE } from './pile.js';
import type { Pile } from './pile.js';

/** In metres: no shape below reaches further from its origin. */
const REACH = 0.7;
/** In metres: about the size of a body, so that each rests on several triangles. */
const TERRAIN_CELL = 0.6;
/** In metres. The hills stay below the lowest layer of bodies. */
const HILL_HEIGHT = 0.5;

export function mixedPile(count: number): Pile<Shape> {
  const random = new Random(4);
  const shapes: Shape[] = [
    SPHERE,
    CUBE,
    { type: 'capsule', radius: 0.3, halfHeight: 0.35 },
    { type: 'hull', points: Array.from({ length: 16 }, () => vec3.scale(random.direction(), 0.6)).flat() },
    {
      type: 'compound',
      children: [
        { shape: { type: 'box', halfExtents: [0.5, 0.15, 0.15] } },
        { shape: { type: 'sphere', radius: 0.3 }, position: [0.35, 0, 0] },
      ],
    },
  ];
  return pileOf(shapes, REACH, count);
}

/** The same bin with hills of triangles in place of its floor. */
export function onTerrain(scene: Pile<Shape>): Pile<Shape> {
  const [, ...walls] = scene.statics;
  return { ...scene, statics: [{ shape: terrain(scene.halfWidth), position: vec3.ZERO }, ...walls] };
}

function terrain(halfWidth: number): MeshShape {
  const side = 2 * Math.ceil(halfWidth / TERRAIN_CELL) + 1;
  const positions: number[] = [];
  const indices: number[] = [];
  for (let i = 0; i < side * side; i++) {
    const [column, row] = [i % side, Math.floor(i / side)];
    const [x, z] = [column, row].map((cell) => (cell - (side - 1) / 2) * TERRAIN_CELL);
    positions.push(x, (HILL_HEIGHT * (1 + sin(x) * cos(z))) / 2, z);
    if (column < side - 1 && row < side - 1) indices.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
  }
  return { type: 'mesh', positions, indices };
}
