/** A node's mesh as a viewer first shows it: with its default morph weights, its skin and its GPU instances. */
import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import * as affine from '../affine.js';
import type { Affine } from '../affine.js';
import { checkCount, MAX_PRIMITIVES, MAX_VERTICES } from '../limits.js';
import type { Geometry, Part } from '../geometry.js';
import { quantumOf } from '../quantisation.js';
import { triangleList } from '../triangle-lists.js';
import type { Topology } from '../triangle-lists.js';
import type { Accessors } from './accessors.js';
import { entry } from './schema-parts.js';
import type { Gltf, GltfNode, GltfPrimitive } from './schema.js';

/** By a primitive's mode. The others are points and lines. */
const TOPOLOGIES: Readonly<Partial<Record<number, Topology>>> = { 4: 'list', 5: 'strip', 6: 'fan' };
/** Of vertices moved by a morph target or a skin, counted for each. Nodes cannot share that work. */
const MAX_DEFORMED = 10 * MAX_VERTICES;

export function hasTriangles({ mode, attributes }: GltfPrimitive): boolean {
  return mode in TOPOLOGIES && attributes.POSITION !== undefined;
}

export class GltfMeshes {
  private readonly stored = new Map<GltfPrimitive, Geometry>();
  private primitivesShown = 0;
  private deformed = 0;

  constructor(
    private readonly gltf: Gltf,
    private readonly accessors: Accessors,
    private readonly worldOf: (node: number) => Affine,
  ) {}

  /** The parts of each instance, in the model's space. */
  instancesOf(node: GltfNode, world: Affine): Part[][] {
    if (node.mesh === undefined) return [];
    const parts = this.partsOf(node.mesh, node.weights, node.skin);
    const instances = this.instanceTransforms(node);
    const { length } = this.gltf.meshes[node.mesh].primitives;
    checkCount((this.primitivesShown += length * instances.length), MAX_PRIMITIVES, 'primitives');
    if (parts.length === 0) return [];
    // A skinned mesh follows its joints, and not its node.
    return instances.map((instance) =>
      parts.map(({ geometry, skinned }) => ({
        geometry,
        transform: skinned ? instance : affine.multiply(world, instance),
      })),
    );
  }

  partsOf(mesh: number, nodeWeights?: readonly number[], skin?: number): { geometry: Geometry; skinned: boolean }[] {
    const { primitives, weights = [] } = entry(this.gltf.meshes, mesh, 'mesh');
    return primitives.filter(hasTriangles).flatMap((primitive) => {
      const geometry = this.morph(primitive, nodeWeights ?? weights);
      if (geometry.indices.length === 0) return [];
      const skinned = skin !== undefined && primitive.attributes.JOINTS_0 !== undefined;
      return [{ geometry: skinned ? this.skin(primitive, geometry, skin) : geometry, skinned }];
    });
  }

  private geometryOf(primitive: GltfPrimitive): Geometry {
    let geometry = this.stored.get(primitive);
    if (geometry) return geometry;
    const position = primitive.attributes.POSITION!;
    const positions = this.accessors.numbers(position, 'VEC3');
    const corners = primitive.indices === undefined ? null : this.accessors.numbers(primitive.indices, 'SCALAR');
    const indices = triangleList(TOPOLOGIES[primitive.mode]!, corners, positions.length / 3);
    geometry = { positions, indices, quantum: quantumOf(positions, this.accessors.unit(position)) };
    this.stored.set(primitive, geometry);
    return geometry;
  }

  private morph(primitive: GltfPrimitive, weights: readonly number[]): Geometry {
    let geometry = this.geometryOf(primitive);
    primitive.targets.forEach(({ POSITION }, target) => {
      if (POSITION === undefined || !weights[target]) return;
      const shifts = this.accessors.numbers(POSITION, 'VEC3');
      this.countDeformed(geometry);
      geometry = { ...geometry, positions: geometry.positions.map((value, i) => value + weights[target] * shifts[i]) };
    });
    return geometry;
  }

  /** Linear blend skinning: p' = Σ weight × joint's world matrix × its inverse bind matrix × p. */
  private skin({ attributes }: GltfPrimitive, geometry: Geometry, skin: number): Geometry {
    const { joints, inverseBindMatrices } = entry(this.gltf.skins, skin, 'skin');
    const binds = inverseBindMatrices === undefined ? null : this.accessors.numbers(inverseBindMatrices, 'MAT4');
    const matrices = joints.map((joint, i) =>
      affine.multiply(this.worldOf(joint), binds ? affine.fromColumns(binds.subarray(16 * i)) : affine.IDENTITY),
    );
    const sets: [joints: Float64Array, weights: Float64Array][] = [];
    for (let set = 0; attributes[`JOINTS_${set}`] !== undefined && attributes[`WEIGHTS_${set}`] !== undefined; set++) {
      const read = (semantic: string): Float64Array =>
        this.accessors.numbers(attributes[`${semantic}_${set}`]!, 'VEC4');
      sets.push([read('JOINTS'), read('WEIGHTS')]);
    }

    this.countDeformed(geometry);
    const positions = new Float64Array(geometry.positions.length);
    const first = entry(matrices, 0, 'joint');
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const point = vec3.read(geometry.positions, 3 * vertex);
      let [sum, total] = [vec3.ZERO, 0];
      for (const [bones, weights] of sets) {
        for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
          if (!(weights[i] > 0)) continue;
          sum = vec3.addScaled(sum, affine.apply(entry(matrices, bones[i], 'joint'), point), weights[i]);
          total += weights[i];
        }
      }
      positions.set(total > 0 ? vec3.scale(sum, 1 / total) : affine.apply(first, point), 3 * vertex);
    }
    const { indices, quantum } = geometry;
    return {
      positions,
      indices: affine.mirrors(first) ? indices.toReversed() : indices,
      quantum: quantum && quantum * affine.greatestFactor(first),
    };
  }

  private countDeformed({ positions }: Geometry): void {
    checkCount((this.deformed += positions.length / 3), MAX_DEFORMED, 'morphed and skinned vertices');
  }

  private instanceTransforms({ name, extensions }: GltfNode): Affine[] {
    const { TRANSLATION, ROTATION, SCALE } = extensions.EXT_mesh_gpu_instancing?.attributes ?? {};
    const t = TRANSLATION === undefined ? undefined : this.accessors.numbers(TRANSLATION, 'VEC3');
    const r = ROTATION === undefined ? undefined : this.accessors.numbers(ROTATION, 'VEC4');
    const s = SCALE === undefined ? undefined : this.accessors.numbers(SCALE, 'VEC3');
    const count = r ? r.length / 4 : ((t ?? s)?.length ?? 3) / 3;
    if (count === 0) throw new InputError(`"${name}" is instanced, and its accessors hold no instance`);
    checkCount(count, MAX_PRIMITIVES, 'primitives');
    return Array.from({ length: count }, (_, i) =>
      affine.compose(
        t ? vec3.read(t, 3 * i) : vec3.ZERO,
        r ? quat.normalize([...vec3.read(r, 4 * i), r[4 * i + 3]]) : quat.IDENTITY,
        s && vec3.read(s, 3 * i),
      ),
    );
  }
}
