/** How a scene looks, as plain data that a worker can send. Colours are as displayed. */
import type { SceneBody } from '../../../compare/scene/physics-scene.js';
import type { Affine } from '../../../models/affine.js';
import type { Part } from '../../../models/geometry.js';
import type { ModelNode } from '../../../models/node-tree.js';
import type { MeshData } from '../../render/geometry.js';
import type { Rgb } from '../../render/palette.js';
import type { Pattern } from '../../render/shape-geometry.js';

export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

export interface TextureImage {
  readonly width: number;
  readonly height: number;
  /** Four bytes for each pixel, from the top left. */
  readonly pixels: Uint8ClampedArray;
}

export interface TextureMap {
  readonly image: TextureImage;
  /** As glTF numbers them, for u and v. Default: repeat. */
  readonly wrap?: readonly [number | undefined, number | undefined];
  readonly nearest?: boolean;
}

export const MAP_KINDS = ['color', 'normal', 'roughness', 'emissive'] as const;

/** glTF's metallic-roughness model, less the base colour, in which instances may differ. */
export interface Material {
  readonly metallic: number;
  readonly roughness: number;
  readonly emissive: Rgb;
  readonly blended: boolean;
  /** What has less alpha than this is cut away. */
  readonly cutoff: number;
  readonly maps: Readonly<Partial<Record<(typeof MAP_KINDS)[number], TextureMap>>>;
  /** For a collider that is drawn as itself. */
  readonly pattern?: Pattern | 'floor';
}

export const PLAIN: Material = {
  metallic: 0,
  roughness: 0.55,
  emissive: [0, 0, 0],
  blended: false,
  cutoff: 0,
  maps: {},
};

/** Four for each vertex. */
export interface Skin {
  /** Places in `nodes`. */
  readonly joints: ArrayLike<number>;
  readonly weights: ArrayLike<number>;
  readonly nodes: readonly number[];
}

/** Triangles of one material. Normals that are all zero ask for flat shading. */
export interface Surface {
  readonly mesh: MeshData;
  readonly material: Material;
}

export interface PaintedSurface {
  readonly surface: Surface;
  /** With none, the page chooses. */
  readonly color?: Rgba;
  readonly skin?: Skin;
}

/** Gives the surfaces of one of the parts of a node's mesh, which is the `index`th. */
export type SurfaceReader = (node: ModelNode, part: Part, index: number) => readonly PaintedSurface[];

/** One instance of a surface. */
export interface Piece extends PaintedSurface {
  /** To the world, at the start. */
  readonly transform: Affine;
  /** A place in the scene's bodies, or -1. */
  readonly body: number;
  /** Where an animation moves it within its body: a place in the `moves` of that body's `keys`. */
  readonly move?: number;
  /** The body of each of the skin's nodes. */
  readonly bones?: readonly number[];
}

/** Of the first of these nodes that has one. */
export function moveOf(body: SceneBody | undefined, nodes: readonly number[]): number | undefined {
  const moves = body?.keys?.moves;
  return moves && nodes.map((index) => moves.findIndex(({ node }) => node === index)).find((place) => place >= 0);
}

/** From the linear colours that files hold. */
export function displayed(value: number): number {
  return Math.max(0, value) ** (1 / 2.2);
}
