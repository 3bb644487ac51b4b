/**
 * Reads shapes back out of a `HavokPlugin`, which keeps nothing of what they were made from. Havok gives a shape's
 * exact bounds, and triangles to draw it by, which for a convex one lie a small margin inside its surface.
 */
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { HP_ShapeId } from '@babylonjs/havok';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Havok } from '../../physics/havok/havok-module.js';
import { checkShape } from '../../physics/shape-checks.js';
import { COMBINES } from '../../physics/shape.js';
import type { HullShape, Shape } from '../../physics/shape.js';
import type { ChildTransform } from '../plugin/child-transform.js';
import { meshTriangles } from '../plugin/mesh-geometry.js';
import { asLine, box, size } from '../plugin/shape-geometry.js';
import type { PlacedShape } from '../plugin/shape-geometry.js';
import { ShapeRecord } from '../plugin/shape-record.js';

/** What the module has, and its types leave out. It writes a translation, a quaternion and a scale. */
interface ChildTransforms {
  _HP_Shape_GetChildQSTransform(container: bigint, index: number, address: number): number;
}

/** In metres: the most that Havok's margin takes off a hull. */
const ROUNDED = 0.03;
/** To the faces, edges and corners of a cube. */
const DIRECTIONS = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => vec3.normalize([x, y, z]))),
);

export class HavokShapes {
  private readonly records = new Map<bigint, ShapeRecord>();

  /** `shapes` are the plugin's, by their handles. One that has been disposed of while in use is no longer among them. */
  constructor(
    private readonly havok: Havok,
    private readonly shapes: ReadonlyMap<bigint, PhysicsShape>,
  ) {}

  /** `owner` stands in for a shape that has been disposed of. A hull may have been made from `node`. */
  read(handle: HP_ShapeId, owner: PhysicsShape, node: TransformNode): ShapeRecord {
    const known = this.records.get(handle[0]);
    if (known) return known;
    const { havok } = this;
    const live = this.shapes.get(handle[0]);
    const isContainer = havok.HP_Shape_GetType(handle)[1] === havok.ShapeType.CONTAINER;
    const type = isContainer ? PhysicsShapeType.CONTAINER : (live ?? owner).type;
    const record = new ShapeRecord(
      this.records.size + 1,
      live ?? owner,
      type,
      isContainer ? null : this.geometry(handle, type, node),
    );
    this.records.set(handle[0], record);

    const count = isContainer ? havok.HP_Shape_GetNumChildren(handle)[1] : 0;
    const children = Array.from({ length: count }, (_, i) =>
      this.read(havok.HP_Shape_GetChildShape(handle, i)[1], owner, node),
    );
    const [staticFriction, friction, restitution, ...modes] = havok.HP_Shape_GetMaterial(handle)[1];
    const [frictionCombine, restitutionCombine] = modes.map(
      (mode) => COMBINES[Number(Reflect.get(Object(mode), 'value'))],
    );
    const [layer, mask] = havok.HP_Shape_GetFilterInfo(handle)[1].map((bits) => bits >>> 0);
    const material = {
      friction,
      staticFriction,
      restitution,
      frictionCombine,
      restitutionCombine,
    };
    const part = { ...material, layer, mask, trigger: (live ?? owner).isTrigger };
    const placed = children.map(({ key }, i) => ({ key, ...this.childTransform(handle, i) }));
    record.change({ part, density: havok.HP_Shape_GetDensity(handle)[1], children: placed }, children);
    return record;
  }

  private childTransform(container: HP_ShapeId, index: number): ChildTransform {
    const havok = this.havok as Havok & ChildTransforms;
    const address = havok._malloc(10 * Float32Array.BYTES_PER_ELEMENT);
    havok._HP_Shape_GetChildQSTransform(container[0], index, address);
    const words = new Float32Array(havok.HEAPU8.buffer, address, 10).slice();
    havok._free(address);
    const [x, y, z, w] = words.subarray(3);
    return { position: vec3.read(words, 0), rotation: quat.normalize([x, y, z, w]), scale: vec3.read(words, 7) };
  }

  private geometry(handle: HP_ShapeId, type: PhysicsShapeType, node: TransformNode): PlacedShape {
    const { havok } = this;
    const drawing = havok.HP_Shape_CreateDebugDisplayGeometry(handle)[1];
    const [verticesAt, vertexCount, trianglesAt, triangleCount] = havok.HP_DebugGeometry_GetInfo(drawing)[1];
    const positions = new Float32Array(havok.HEAPU8.buffer, verticesAt, 3 * vertexCount).slice();
    const indices = new Uint32Array(havok.HEAPU8.buffer, trianglesAt, 3 * triangleCount).slice();
    havok.HP_DebugGeometry_Release(drawing);
    const [low, high] = havok.HP_Shape_GetBoundingBox(handle, [
      [0, 0, 0],
      [0, 0, 0, 1],
    ])[1];
    const isMeshed = type === PhysicsShapeType.CONVEX_HULL || type === PhysicsShapeType.MESH;
    const line = isMeshed && asLine(vertexCount > 0 ? positions : vec3.ZERO);
    if (line) return line;
    const vertices = (): Vec3[] => Array.from({ length: vertexCount }, (_, i) => vec3.read(positions, 3 * i));
    const {
      shape,
      position = vec3.ZERO,
      rotation = quat.IDENTITY,
    } = FITS[type]?.(vertices(), low, high) ?? {
      shape: { type: 'mesh', positions, indices },
    };
    const source = shape.type === 'hull' ? sourceOf(shape, node) : null;
    return { shape: checkShape('shape', source ?? shape), position, rotation };
  }
}

type Fit = (vertices: readonly Vec3[], low: Vec3, high: Vec3) => Partial<PlacedShape> & { readonly shape: Shape };

/** Any other type is taken as its triangles. */
const FITS: Partial<Record<PhysicsShapeType, Fit>> = {
  [PhysicsShapeType.SPHERE]: (_, low, high) => ({
    shape: { type: 'sphere', radius: (high[0] - low[0]) / 2 },
    position: vec3.lerp(low, high, 1 / 2),
  }),

  /** Two corners share an edge if their numbers differ in one bit. */
  [PhysicsShapeType.BOX]: (corners, low, high) => {
    const edges = [1, 2, 4].map((bit) => vec3.sub(corners[0], corners[bit]));
    const [hx, hy, hz] = edges.map((edge) => vec3.length(edge) / 2 + marginOf(corners, high));
    // The shortest may have no length, and so no direction of its own.
    const shortest = [hx, hy, hz].indexOf(Math.min(hx, hy, hz));
    const [x, y] = [0, 1].map((i) =>
      vec3.normalize(i === shortest ? vec3.cross(edges[i + 1], edges[(i + 2) % 3]) : edges[i]),
    );
    return {
      shape: box([hx, hy, hz]),
      position: vec3.lerp(low, high, 1 / 2),
      rotation: quat.fromBasis(x, y, vec3.cross(x, y)),
    };
  },

  /** Along any axis it reaches halfHeight |cos| + radius, and its tip is among the vertices. */
  [PhysicsShapeType.CAPSULE]: (vertices, low, high) => {
    const position = vec3.lerp(low, high, 1 / 2);
    const tip = vertices
      .map((vertex) => vec3.sub(vertex, position))
      .reduce((a, b) => (vec3.length(b) > vec3.length(a) ? b : a));
    const cosines = vec3.normalize(tip).map(Math.abs);
    const across = cosines.indexOf(Math.min(...cosines));
    const radius = (high[across] - position[across] - Math.abs(tip[across])) / (1 - cosines[across]);
    const halfHeight = size('a capsule', vec3.length(tip) - radius);
    return { shape: { type: 'capsule', radius, halfHeight }, position, rotation: quat.layYAlong(vec3.normalize(tip)) };
  },

  /** The rim of one end, and then that of the other. */
  [PhysicsShapeType.CYLINDER]: (vertices, _, high) => {
    const half = vertices.length / 2;
    const [from, to] = [vertices.slice(0, half), vertices.slice(half)].map((rim) =>
      vec3.scale(rim.reduce(vec3.add), 1 / half),
    );
    const margin = marginOf(vertices, high);
    return {
      shape: {
        type: 'cylinder',
        radius: vec3.distance(vertices[0], from) + margin,
        halfHeight: vec3.distance(from, to) / 2 + margin,
      },
      position: vec3.lerp(from, to, 1 / 2),
      rotation: quat.layYAlong(vec3.normalize(vec3.sub(to, from), vec3.Y)),
    };
  },

  /** Stretched over its margin, to the bounds. */
  [PhysicsShapeType.CONVEX_HULL]: (vertices, low, high) => {
    const [least, most] = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis]))),
    );
    const stretch = (value: number, axis: number): number =>
      most[axis] > least[axis]
        ? low[axis] + ((value - least[axis]) * (high[axis] - low[axis])) / (most[axis] - least[axis])
        : value;
    return { shape: { type: 'hull', points: vertices.flatMap((vertex) => vertex.map(stretch)) } };
  },
};

/** The hull of the node's own mesh, if that is what Havok rounded into this one. */
function sourceOf({ points }: HullShape, node: TransformNode): HullShape | null {
  const { positions } = meshTriangles({ mesh: node as Mesh });
  const reach = (list: ArrayLike<number>, direction: Vec3): number => {
    let most = -Infinity;
    for (let at = 0; at < list.length; at += 3) most = Math.max(most, vec3.dot(vec3.read(list, at), direction));
    return most;
  };
  const isNear = (direction: Vec3): boolean =>
    Math.abs(reach(positions, direction) - reach(points, direction)) < ROUNDED;
  return DIRECTIONS.every(isNear) ? { type: 'hull', points: positions } : null;
}

function marginOf(vertices: readonly Vec3[], high: Vec3): number {
  return Math.max(0, high[0] - Math.max(...vertices.map(([x]) => x)));
}
