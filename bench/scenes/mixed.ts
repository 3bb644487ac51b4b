/** Piles with every kind of shape, which only our adapter takes. */
import { CUBE, onMesh, poured, SPHERE } from '../../src/compare/stress-scenes/piles.js';
import type { Pile } from '../../src/compare/stress-scenes/piles.js';
import { cos, sin } from '../../src/core/math/elementary.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { Shape } from '../../src/physics/shape.js';

/** In metres: no shape below reaches further from its origin. */
const REACH = 0.7;
/** In metres: about the size of a body, so that each rests on several triangles. */
const TERRAIN_CELL = 0.6;
/** In metres. The hills stay below the lowest layer of bodies. */
const HILL_HEIGHT = 0.5;

export function mixedPile(count: number): Pile {
  const random = new Random(4);
  const shapes: Shape[] = [
    SPHERE,
    CUBE,
    { type: 'capsule', radius: 0.3, halfHeight: 0.35 },
    { type: 'cylinder', radius: 0.4, halfHeight: 0.3 },
    { type: 'hull', points: Array.from({ length: 16 }, () => vec3.scale(random.direction(), 0.6)).flat() },
    {
      type: 'compound',
      children: [
        { shape: { type: 'box', halfExtents: [0.5, 0.15, 0.15] } },
        { shape: { type: 'sphere', radius: 0.3 }, position: [0.35, 0, 0] },
      ],
    },
  ];
  return poured(shapes, REACH, count);
}

/** The same bin with hills of triangles in place of its floor. */
export function onTerrain(pile: Pile): Pile {
  const [, ...walls] = pile.statics;
  const cells = 2 * Math.ceil(pile.halfWidth / TERRAIN_CELL);
  const hills = onMesh([], cells, TERRAIN_CELL, (x, z) => (HILL_HEIGHT * (1 + sin(x) * cos(z))) / 2);
  return { ...pile, statics: [...hills.statics, ...walls], groundAt: hills.groundAt };
}
