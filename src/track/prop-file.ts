/** The stored form of a prop, with its path and its joints. */
import * as v from 'valibot';
import { between, triple } from '../core/files/schema-parts.js';

/** In metres. Single precision, which Havok and the GPU use, still resolves a millimetre this far out. */
const MAX_COORDINATE = 10_000;
const MAX_JOINTS_OF_PROP = 8;
/** A quaternion typed to a digit or two falls a little short of unit length, and is normalised. */
const LEAST_SQUARED_LENGTH = 0.9;

export const label = v.pipe(v.string(), v.minLength(1), v.maxLength(80));
export const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);
export const angle = between(-360, 360);

const component = between(-1, 1);
const squaredLength = (parts: readonly number[]): number => parts.reduce((sum, part) => sum + part * part, 0);
export const rotation = v.pipe(
  v.strictTuple([component, component, component, component]),
  v.check((q) => squaredLength(q) > LEAST_SQUARED_LENGTH, 'must be a unit quaternion: x, y, z, w'),
);
const direction = v.pipe(
  triple(component),
  v.check((axis) => squaredLength(axis) > 1e-6, 'must not be zero'),
);
const size = between(0.01, 200);
const offset = triple(between(-1000, 1000));

/** Vectors are in the prop's own frame, so that a path or a joint goes with a prop that is moved. */
const path = v.pipe(
  v.strictObject({
    period: between(0.5, 3600),
    phase: v.optional(between(0, 1)),
    slide: v.optional(offset),
    axis: v.optional(direction),
    rock: v.optional(angle),
  }),
  v.forward(
    v.check(({ axis, rock }) => rock === undefined || axis !== undefined, 'needs an "axis" to rock about'),
    ['rock'],
  ),
);

const joined = { to: v.optional(label), anchor: v.optional(offset), friction: v.optional(between(0, 1e9)) };
const spring = v.optional(v.strictObject({ stiffness: between(0, 1e9), damping: v.optional(between(0, 1e9)) }));
const limits = (item: v.GenericSchema<number>) =>
  v.optional(
    v.pipe(
      v.strictTuple([item, item]),
      v.check(([low, high]) => low <= high, 'must have the lower limit first'),
    ),
  );
const joint = v.variant('type', [
  v.strictObject({ type: v.literal('fixed'), to: joined.to, anchor: joined.anchor }),
  v.strictObject({ type: v.literal('ball'), ...joined, spring }),
  v.strictObject({ type: v.literal('hinge'), ...joined, axis: direction, limits: limits(angle), spring }),
  v.strictObject({
    type: v.literal('slider'),
    ...joined,
    axis: direction,
    limits: limits(between(-1000, 1000)),
    spring,
  }),
]);

export const prop = v.pipe(
  v.strictObject({
    name: v.optional(label),
    shape: v.variant('type', [
      v.strictObject({ type: v.literal('sphere'), radius: size }),
      v.strictObject({ type: v.literal('box'), halfExtents: triple(size) }),
      v.strictObject({ type: v.literal('capsule'), radius: size, halfHeight: size }),
    ]),
    motion: v.optional(v.picklist(['dynamic', 'static', 'kinematic'])),
    mass: v.optional(between(0.001, 1e9)),
    position: triple(coordinate),
    rotation: v.optional(rotation),
    friction: v.optional(between(0, 10)),
    restitution: v.optional(between(0, 1)),
    path: v.optional(path),
    joints: v.optional(v.pipe(v.array(joint), v.maxLength(MAX_JOINTS_OF_PROP))),
  }),
  v.forward(
    v.check((one) => one.path === undefined || one.motion === 'kinematic', 'needs "motion": "kinematic"'),
    ['path'],
  ),
  v.forward(
    v.check(
      ({ joints = [], motion = 'dynamic' }) => joints.length === 0 || motion === 'dynamic',
      'need a dynamic prop',
    ),
    ['joints'],
  ),
);

export type StoredProp = v.InferOutput<typeof prop>;
export type StoredJoint = v.InferOutput<typeof joint>;
export type PropPath = v.InferOutput<typeof path>;
