/** A track in the host's scene: a mesh and a body for each surface and prop, and a mesh for each boost pad. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { PhysicsMotionType, PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { InputError } from '../core/input-error.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Shape } from '../physics/shape.js';
import type { BodyOptions } from '../physics/world.js';
import { poseAt, velocityBetween } from '../track/prop-motion.js';
import type { BoostPad, Surface, Track } from '../track/track.js';
import { createPaint } from './deck.js';
import { addJoint } from './track-joints.js';
import { fromQuaternion, fromVector3, toVector3 } from './vectors.js';

/** Red, green and blue. The surface has two shades, in bands, so that speed shows. */
const COLORS = { band: [0.3, 0.34, 0.46], between: [0.2, 0.23, 0.33], pad: [0.3, 1, 0.55] } as const;
/** In metres: the length of a band, and how far a pad lies above the surface. */
const [BAND, PAD_LIFT] = [10, 0.04];
/** In kg/m³, as in a `World`. */
const DENSITY = 1000;

interface Geometry {
  readonly positions: number[];
  readonly normals: number[];
  readonly indices: number[];
  readonly colors: readonly Vec3[];
}

function surfaceGeometry({ positions, normals, indices, uvs }: Surface): Geometry {
  const shade = (vertex: number): Vec3 => (Math.floor(uvs[2 * vertex + 1] / BAND) % 2 ? COLORS.band : COLORS.between);
  const colors = Array.from({ length: positions.length / 3 }, (_, vertex) => shade(vertex));
  return { positions: [...positions], normals: [...normals], indices: [...indices], colors };
}

function padGeometry({ rows }: BoostPad): Geometry {
  const spots = rows.flat();
  const width = rows[0].length;
  const corners = [...spots.keys()].filter((i) => i % width < width - 1 && i + width < spots.length);
  return {
    positions: spots.flatMap(({ position, up }) => vec3.addScaled(position, up, PAD_LIFT)),
    normals: spots.flatMap(({ up }) => up),
    indices: corners.flatMap((i) => [i, i + 1, i + width, i + 1, i + width + 1, i + width]),
    colors: spots.map(() => COLORS.pad),
  };
}

function propMesh(name: string, shape: Shape, scene: Scene): [mesh: Mesh, type: PhysicsShapeType, volume: number] {
  if (shape.type === 'box') {
    const [width, height, depth] = vec3.scale(shape.halfExtents, 2);
    return [CreateBox(name, { width, height, depth }, scene), PhysicsShapeType.BOX, width * height * depth];
  }
  if (shape.type !== 'sphere' && shape.type !== 'capsule') throw new InputError(`a prop cannot be a ${shape.type}`);
  const { radius } = shape;
  const length = shape.type === 'capsule' ? 2 * shape.halfHeight : 0;
  const volume = Math.PI * radius * radius * ((4 / 3) * radius + length);
  return length > 0
    ? [CreateCapsule(name, { radius, height: length + 2 * radius }, scene), PhysicsShapeType.CAPSULE, volume]
    : [CreateSphere(name, { diameter: 2 * radius }, scene), PhysicsShapeType.SPHERE, volume];
}

export class TrackMeshes {
  readonly meshes: readonly Mesh[];
  private readonly paint: Material | null;
  private readonly props: PhysicsBody[] = [];
  /** What `dispose` takes away, the last first. */
  private readonly parts: { dispose(): void }[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly track: Track,
  ) {
    const { surfaces, props, boostPads, joints = [] } = track;
    this.paint = surfaces.length > 0 ? createPaint(scene, 'track paint') : null;
    this.meshes = [
      ...surfaces.map((surface) => this.addSurface(surface)),
      ...props.map((prop) => this.addProp(prop)),
      ...boostPads.map((pad) => this.addSheet('boost pad', padGeometry(pad))),
    ];
    const ground = joints.some(({ b }) => b === null) ? this.addGround() : null;
    for (const joint of joints) {
      this.parts.push(...addJoint(joint, this.props[joint.a], joint.b === null ? ground! : this.props[joint.b]));
    }
  }

  /** Sends each moving prop to where its path will be after a step of `dt` from `time`. */
  move(time: number, dt: number): void {
    for (const prop of this.track.movingProps ?? []) {
      const body = this.props[prop.index];
      if (body.isDisposed) continue;
      const { position, rotationQuaternion } = body.transformNode;
      const pose = { position: fromVector3(position), rotation: fromQuaternion(rotationQuaternion!) };
      const { velocity, angularVelocity } = velocityBetween(pose, poseAt(prop, time + dt), dt);
      body.setLinearVelocity(toVector3(velocity));
      body.setAngularVelocity(toVector3(angularVelocity));
    }
  }

  dispose(): void {
    for (const part of [...this.parts.splice(0).toReversed(), ...this.meshes, this.paint]) part?.dispose();
  }

  /** What a joint to the world holds on to. */
  private addGround(): PhysicsBody {
    const node = new TransformNode('track anchor', this.scene);
    this.parts.push(node);
    return new PhysicsBody(node, PhysicsMotionType.STATIC, false, this.scene);
  }

  private addSheet(name: string, { positions, normals, indices, colors }: Geometry): Mesh {
    const mesh = new Mesh(name, this.scene);
    mesh.setVerticesData('position', positions);
    mesh.setVerticesData('normal', normals);
    mesh.setVerticesData(
      'color',
      colors.flatMap((color) => [...color, 1]),
    );
    mesh.setIndices(indices);
    mesh.material = this.paint;
    return mesh;
  }

  private addSurface(surface: Surface): Mesh {
    const mesh = this.addSheet(surface.name, surfaceGeometry(surface));
    mesh.setVerticesData('uv', [...surface.uvs]);
    this.parts.push(new PhysicsAggregate(mesh, PhysicsShapeType.MESH, { mass: 0, friction: 1, restitution: 0 }));
    return mesh;
  }

  private addProp(prop: BodyOptions): Mesh {
    const { name = 'prop', motion = 'dynamic', friction = 0.5, restitution = 0 } = prop;
    const [mesh, type, volume] = propMesh(name, prop.shape, this.scene);
    mesh.material = this.paint;
    mesh.position.fromArray(prop.position ?? vec3.ZERO);
    mesh.rotationQuaternion = new Quaternion(...quat.normalize(prop.rotation ?? quat.IDENTITY));
    const mass = motion === 'dynamic' ? (prop.mass ?? DENSITY * volume) : 0;
    const aggregate = new PhysicsAggregate(mesh, type, { mass, friction, restitution });
    if (motion === 'kinematic') aggregate.body.setMotionType(PhysicsMotionType.ANIMATED);
    this.parts.push(aggregate);
    this.props.push(aggregate.body);
    return mesh;
  }
}
