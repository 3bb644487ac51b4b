/** `KHR_implicit_shapes` and `KHR_physics_rigid_bodies`, with the defaults of their specifications. */
import * as v from 'valibot';
import { index, list, number, quaternion, vector, whole } from './schema-parts.js';

const positive = v.pipe(number, v.gtValue(0));
const size = v.pipe(number, v.minValue(0));
const axis = v.picklist([0, 1, 2]);
const axes = v.optional(v.pipe(v.array(axis), v.minLength(1)));

function tapered(height: v.GenericSchema<number>) {
  return v.pipe(
    v.object({
      height: v.optional(height, 0.5),
      radiusBottom: v.optional(size, 0.25),
      radiusTop: v.optional(size, 0.25),
    }),
    v.check(({ radiusBottom, radiusTop }) => radiusBottom + radiusTop > 0, 'must have a radius above 0'),
  );
}

/** Blender's exporter gives the capsule of a mesh that is wider than tall a height below 0. In Blender it is a sphere. */
const capsuleHeight = v.pipe(number, v.toMinValue(0));

const plane = v.object({
  sizeX: v.optional(positive),
  sizeZ: v.optional(positive),
  doubleSided: v.optional(v.boolean(), false),
});

const typedShape = v.variant('type', [
  v.object({ type: v.literal('sphere'), sphere: v.optional(v.object({ radius: v.optional(positive, 0.5) }), {}) }),
  v.object({
    type: v.literal('box'),
    // Blender's exporter gives a flat mesh a box with a side of 0.
    box: v.optional(v.object({ size: v.optional(v.strictTuple([size, size, size]), [1, 1, 1]) }), {}),
  }),
  v.object({ type: v.literal('capsule'), capsule: v.optional(tapered(capsuleHeight), {}) }),
  v.object({ type: v.literal('cylinder'), cylinder: v.optional(tapered(size), {}) }),
  v.object({ type: v.literal('plane'), plane: v.optional(plane, {}) }),
]);

const SHAPE_TYPES = ['sphere', 'box', 'capsule', 'cylinder', 'plane'];

/** Sizes under another type's name would leave the shape at its default size. */
function hasSizesOfItsType(shape: unknown): boolean {
  if (!v.is(v.looseObject({ type: v.picklist(SHAPE_TYPES) }), shape)) return true;
  return shape.type in shape || !SHAPE_TYPES.some((type) => type in shape);
}

export const implicitShape = v.pipe(
  v.unknown(),
  v.check(hasSizesOfItsType, 'must have the sizes of its own type, and has those of another'),
  typedShape,
);

const combine = v.optional(v.picklist(['average', 'minimum', 'maximum', 'multiply']));

export const physicsMaterial = v.object({
  staticFriction: v.optional(size, 0.6),
  dynamicFriction: v.optional(size, 0.6),
  restitution: v.optional(size, 0),
  frictionCombine: combine,
  restitutionCombine: combine,
});

const systems = v.optional(v.array(v.string()));

export const physicsFilter = v.object({
  collisionSystems: systems,
  collideWithSystems: systems,
  notCollideWithSystems: systems,
});

const limit = v.pipe(
  v.object({
    linearAxes: axes,
    angularAxes: axes,
    min: v.optional(number),
    max: v.optional(number),
    stiffness: v.optional(size),
    damping: v.optional(size, 0),
  }),
  v.check(({ linearAxes, angularAxes }) => !linearAxes !== !angularAxes, 'must have linearAxes or angularAxes'),
  v.check(({ min = -Infinity, max = Infinity }) => min <= max, 'must not have its min above its max'),
);

const drive = v.object({
  type: v.picklist(['linear', 'angular']),
  mode: v.picklist(['force', 'acceleration']),
  axis,
  maxForce: v.optional(v.pipe(v.number(), v.minValue(0))),
  positionTarget: v.optional(number, 0),
  velocityTarget: v.optional(number, 0),
  stiffness: v.optional(size, 0),
  damping: v.optional(size, 0),
});

/** Of limits, and of drives, in one joint. It has six axes. */
const MAX_JOINT_ROWS = 64;

export const jointDefinition = v.pipe(
  v.object({ limits: list(limit), drives: list(drive) }),
  v.check(
    ({ limits, drives }) => Math.max(limits.length, drives.length) <= MAX_JOINT_ROWS,
    `must have at most ${MAX_JOINT_ROWS} limits and as many drives`,
  ),
);

/** A mass or a moment of 0 stands for infinity. */
const motion = v.object({
  isKinematic: v.optional(v.boolean(), false),
  mass: v.optional(size),
  centerOfMass: v.optional(vector),
  inertiaDiagonal: v.optional(v.strictTuple([size, size, size])),
  inertiaOrientation: v.optional(quaternion, [0, 0, 0, 1]),
  linearVelocity: v.optional(vector, [0, 0, 0]),
  angularVelocity: v.optional(vector, [0, 0, 0]),
  gravityFactor: v.optional(number, 1),
});

/** Drafts of the extension differ on whether triangles are named by `node` or by `mesh`. */
const geometry = v.pipe(
  v.object({ shape: index, node: index, mesh: index, convexHull: v.optional(v.boolean(), false) }),
  v.check(
    ({ shape, node, mesh }) => [shape, node, mesh].filter((each) => each !== undefined).length === 1,
    'must have one of shape, node and mesh',
  ),
);

export const nodePhysics = v.object({
  motion: v.optional(motion),
  collider: v.optional(v.object({ geometry, physicsMaterial: index, collisionFilter: index })),
  // A compound trigger lists nodes that have triggers of their own.
  trigger: v.optional(
    v.object({ geometry: v.optional(geometry), nodes: v.optional(v.array(whole)), collisionFilter: index }),
  ),
  joint: v.optional(v.object({ connectedNode: whole, joint: whole, enableCollision: v.optional(v.boolean(), false) })),
});

export type ImplicitShape = v.InferOutput<typeof implicitShape>;
export type PhysicsMaterial = v.InferOutput<typeof physicsMaterial>;
export type PhysicsFilter = v.InferOutput<typeof physicsFilter>;
export type JointDefinition = v.InferOutput<typeof jointDefinition>;
export type Motion = v.InferOutput<typeof motion>;
export type StatedPhysics = v.InferOutput<typeof nodePhysics>;
export type GltfGeometry = v.InferOutput<typeof geometry>;
