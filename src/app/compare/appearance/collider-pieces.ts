/** Draws as its collider each body that has no mesh, and chooses the colours that a file leaves open. */
import { COLORS, gradient } from '../../../compare/scene/built-in/scene-builder.js';
import type { ColoredScene } from '../../../compare/scene/built-in/scene-builder.js';
import type { PhysicsScene, SceneBody } from '../../../compare/scene/physics-scene.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { Affine } from '../../../models/affine.js';
import { rgb } from '../../render/palette.js';
import { shapeParts } from '../../render/shape-geometry.js';
import type { ShapePart } from '../../render/shape-geometry.js';
import { moveOf, PLAIN } from './appearance.js';
import type { Piece, Rgba, Surface } from './appearance.js';

const TRIGGER = `${COLORS.green}40`;
/** In metres: a fixed box that is longer than this both ways is ruled as a floor. */
const FLOOR_SIZE = 16;
/** Steps through the gradient so that neighbours differ. */
const GOLDEN_RATIO = 0.618034;

function rgba(css: string): Rgba {
  return [...rgb(css.slice(0, 7)), Number.parseInt(css.slice(7) || 'ff', 16) / 255];
}

export function moves({ options }: SceneBody): boolean {
  return options.motion !== 'static';
}

export function startOf({ options }: SceneBody): Affine {
  return affine.compose(options.position ?? vec3.ZERO, options.rotation ?? quat.IDENTITY);
}

export function withColliders(scene: PhysicsScene & Partial<ColoredScene>, meshes: readonly Piece[]): Piece[] {
  const colorOf = (body: number): string =>
    body >= 0 && moves(scene.bodies[body]) ? gradient((body * GOLDEN_RATIO) % 1) : COLORS.frame;
  const surfaces = new Map<string, Surface>();
  const surfaceOf = (part: ShapePart, floor: boolean, blended: boolean): Surface => {
    const key = `${part.key} ${floor} ${blended}`;
    if (!surfaces.has(key)) {
      const { positions, normals, indices } = part.geometry();
      const material = { ...PLAIN, roughness: 0.35, blended, pattern: floor ? ('floor' as const) : part.pattern };
      surfaces.set(key, { mesh: { positions, normals, indices }, material });
    }
    return surfaces.get(key)!;
  };

  const drawn = new Set(meshes.flatMap(({ body, bones = [] }) => [body, ...bones]));
  // Where meshes stand apart from any body, fixed colliders are taken to be their unseen stand-ins.
  const hasScenery = meshes.some(({ body, skin }) => body < 0 && !skin);
  const colliders = scene.bodies.flatMap((body, index) => {
    // A plane that was set apart from its body is drawn with that one.
    if (body.openSide && body.node === null && meshes.length > 0) return [];
    if (drawn.has(index) || (hasScenery && !moves(body) && body.options.shape.type === 'mesh')) return [];
    const { shape, trigger: allTrigger } = body.options;
    const children = shape.type === 'compound' ? shape.children : [{ shape }];
    return children.flatMap(({ shape, position, rotation, trigger = allTrigger }, child) =>
      shapeParts(shape, position, rotation).map((part): Piece => {
        const floor = !moves(body) && part.pattern === 'box' && 2 * Math.min(part.scale[0], part.scale[2]) > FLOOR_SIZE;
        const color = rgba(scene.colors?.[index][child] ?? (trigger ? TRIGGER : floor ? COLORS.floor : colorOf(index)));
        const transform = affine.multiply(startOf(body), affine.compose(part.position, part.rotation, part.scale));
        const move = moveOf(body, body.keys?.partNodes.slice(child, child + 1) ?? []);
        return { surface: surfaceOf(part, floor, color[3] < 1), color, transform, body: index, move };
      }),
    );
  });
  return [...meshes.map((piece) => ({ ...piece, color: piece.color ?? rgba(colorOf(piece.body)) })), ...colliders];
}
