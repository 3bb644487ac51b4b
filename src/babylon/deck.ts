/** What a board looks like: the host's own mesh, or a plain deck. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { HULL_SIZE } from '../vehicles/board/hull.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';

type Colour = readonly [red: number, green: number, blue: number];

/** Seen from above, anticlockwise from the nose, as x and z in shares of half the hull. */
// prettier-ignore
const OUTLINE = [[0, 1], [0.7, 0.6], [1, -0.3], [0.85, -1], [-0.85, -1], [-1, -0.3], [-0.7, 0.6]];
/** From the top down: the size of the outline, its height in the same shares, and the colour of the band above it. */
const RINGS: readonly (readonly [size: number, y: number, colour: Colour])[] = [
  [0, 1, [0, 0, 0]],
  [0.55, 0.9, [0.1, 0.12, 0.18]],
  [0.85, 0.6, [1, 0.45, 0.1]],
  [1, 0, [1, 0.95, 0.9]],
  [0.8, -1, [0.1, 0.85, 1]],
  [0, -1, [0.1, 0.12, 0.18]],
];
/** The share of its colour that the deck shows unlit, as it is when upside down. */
const GLOW = 0.45;

function corner(ring: number, place: number): Vec3 {
  const [size, y] = RINGS[ring];
  const [x, z] = OUTLINE[place % OUTLINE.length];
  return [(size * x * HULL_SIZE[0]) / 2, (y * HULL_SIZE[1]) / 2, (size * z * HULL_SIZE[2]) / 2];
}

function createDeck(scene: Scene): Mesh {
  const faces = RINGS.slice(1).flatMap(([, , colour], ring) =>
    OUTLINE.map((_, i) => {
      const corners = [corner(ring, i), corner(ring + 1, i), corner(ring + 1, i + 1), corner(ring, i + 1)];
      const normal = vec3.normalize(vec3.cross(vec3.sub(corners[2], corners[0]), vec3.sub(corners[3], corners[1])));
      return corners.map((position) => ({ position, normal, color: [...colour, 1] }));
    }),
  );
  const deck = new Mesh('hover board deck', scene);
  for (const kind of ['position', 'normal', 'color'] as const) {
    deck.setVerticesData(
      kind,
      faces.flat().flatMap((vertex) => vertex[kind]),
    );
  }
  deck.setIndices(faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((i) => 4 * face + i)));
  deck.material = createPaint(scene, 'hover board paint');
  return deck;
}

/** A `StandardMaterial` if the host has loaded that class. Importing it here would outweigh everything else. */
export function createPaint(scene: Scene, name: string): Material | null {
  let paint: Material & Partial<Pick<StandardMaterial, 'emissiveColor' | 'specularColor'>>;
  try {
    paint = Scene.DefaultMaterialFactory(scene);
  } catch {
    return null;
  }
  paint.name = name;
  paint.backFaceCulling = false;
  paint.emissiveColor?.setAll(GLOW);
  paint.specularColor?.setAll(0);
  return paint;
}

/** Puts `mesh` on the board's node, or else a deck. Returns what takes it off again. */
export function attachMesh(node: TransformNode, mesh: TransformNode | undefined, hullSize: Vec3): () => void {
  if (mesh) {
    const { parent } = mesh;
    mesh.parent = node;
    return () => {
      if (mesh.parent === node) mesh.parent = parent?.isDisposed() ? null : parent;
    };
  }
  const deck = createDeck(node.getScene());
  const paint = deck.material;
  deck.parent = node;
  deck.scaling.set(hullSize[0] / HULL_SIZE[0], hullSize[1] / HULL_SIZE[1], hullSize[2] / HULL_SIZE[2]);
  return () => {
    deck.dispose();
    paint?.dispose();
  };
}
