import type { Material } from '@babylonjs/core/Materials/material.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { shapeTriangles } from '../../colliders/export/shape-triangles.js';
import * as vec3 from '../../core/math/vec3.js';
import { CheckedWorld } from '../../physics/checked-world.js';
import { createSolver, EARTH_GRAVITY } from '../../physics/create-world.js';
import type { WorldOptions } from '../../physics/create-world.js';
import { PairedSolver } from '../../physics/paired-solver.js';
import type { Shape } from '../../physics/shape.js';
import type { SolverBody } from '../../physics/solver.js';
import type { Body, World } from '../../physics/world.js';
import { toVector3 } from '../vectors.js';
import { BodyRecord } from './body-record.js';
import { recordOf } from './body-set.js';
import { writeInstancePose } from './node-poses.js';
import type { PluginTwin } from './plugin-contract.js';

/** Havok's colour wherever Skyroll shows both solvers. */
const AMBER = '#ffb02e';
/** Facets round an outline. */
const SEGMENTS = 12;

/** Havok beside our solver, and the outlines of its bodies: one mesh for each shape, with a thin instance for each body. */
export class Twin implements PluginTwin {
  readonly world: World;
  private readonly meshes = new Map<Shape, { readonly mesh: Mesh; readonly matrices: Float32Array }>();
  private readonly pose = new Float64Array(7);
  private material: Material | null = null;

  private constructor(
    private readonly pair: PairedSolver,
    public outlines: boolean,
  ) {
    this.world = new CheckedWorld(pair, EARTH_GRAVITY);
  }

  static async create({ havok }: WorldOptions, outlines: boolean): Promise<Twin> {
    const second = await createSolver('havok', { havok });
    return new Twin(new PairedSolver(await createSolver('custom'), second), outlines);
  }

  get furthest(): PluginTwin['furthest'] {
    let furthest: PluginTwin['furthest'] = null;
    for (const body of this.moving()) {
      const distance = vec3.distance(body.position, this.twinOf(body).position);
      const record = BodyRecord.of(body);
      if (record && distance > (furthest?.distance ?? -1))
        furthest = { body: record.physics, index: record.index, distance };
    }
    return furthest;
  }

  poseOf(body: PhysicsBody, index?: number): { position: Vector3; rotation: Quaternion } {
    const { position, rotation } = this.twinOf(recordOf(body, index).body);
    return { position: toVector3(position), rotation: new Quaternion(...rotation) };
  }

  align(): void {
    this.pair.align();
  }

  /** Comes after each frame. */
  draw(): void {
    const groups = new Map<Shape, Body[]>();
    for (const body of this.outlines ? this.moving() : []) {
      if (body.shape.type === 'compound' && body.shape.children.length === 0) continue;
      if (!groups.get(body.shape)?.push(body)) groups.set(body.shape, [body]);
    }
    for (const [shape, { mesh, matrices }] of this.meshes) {
      if (16 * (groups.get(shape)?.length ?? 0) === matrices.length) continue;
      mesh.dispose();
      this.meshes.delete(shape);
    }
    for (const [shape, bodies] of groups) {
      const scene = BodyRecord.of(bodies[0])?.physics.transformNode.getScene();
      if (!scene) continue;
      const { mesh, matrices } = this.meshes.get(shape) ?? this.addMesh(scene, shape, bodies.length);
      bodies.forEach((body, i) => {
        this.twinOf(body).readPose(this.pose, 0);
        writeInstancePose(matrices, i, this.pose, null);
      });
      mesh.thinInstanceBufferUpdated('matrix');
    }
  }

  /** Of the outlines. The world is the plugin's to dispose of. */
  dispose(): void {
    for (const { mesh } of this.meshes.values()) mesh.dispose();
    this.meshes.clear();
    this.material?.dispose();
  }

  private moving(): Body[] {
    return this.world.bodies.filter(({ motion }) => motion === 'dynamic');
  }

  private twinOf(body: Body): SolverBody {
    const twin = this.pair.twinOf(body.id);
    if (!twin) throw new Error(`body "${body.name}" has no twin`);
    return twin;
  }

  private addMesh(scene: Scene, shape: Shape, count: number): { mesh: Mesh; matrices: Float32Array } {
    const { positions, indices } = shapeTriangles({ shape }, SEGMENTS);
    const made = { mesh: new Mesh('outlines on Havok', scene), matrices: new Float32Array(16 * count) };
    const look = {
      wireframe: true,
      disableLighting: true,
      backFaceCulling: false,
      emissiveColor: Color3.FromHexString(AMBER),
    };
    this.material ??= Object.assign(new StandardMaterial('outlines on Havok', scene), look);
    Object.assign(made.mesh, {
      material: this.material,
      isPickable: false,
      alwaysSelectAsActiveMesh: true,
      doNotSerialize: true,
    });
    made.mesh.setVerticesData('position', Float32Array.from(positions));
    made.mesh.setIndices(indices);
    made.mesh.thinInstanceSetBuffer('matrix', made.matrices, 16, false);
    this.meshes.set(shape, made);
    return made;
  }
}
