/** What `kernel/index.ts` exports. Worlds, bodies, joints and shapes are addresses in `memory`, and 0 is none. */
import type { ShapeExports } from './shapes/upload-shape.js';

type Three = [x: number, y: number, z: number];
type Six = [...Three, ...Three];
type Pose = [...Three, x: number, y: number, z: number, w: number];

interface BodyExports {
  createBody(world: number, id: number): number;
  removeBody(world: number, body: number): void;
  stateOffset(): number;
  sleepOffset(): number;
  defineBody(world: number, body: number, motion: number, canSleep: boolean, colliderCount: number): void;
  defineMass(
    body: number,
    inverseMass: number,
    turning: number,
    precession: number,
    transverse: number,
    ...center: Three
  ): void;
  /** xx, yy, zz, xy, xz, yz */
  defineInertia(body: number, isInverse: boolean, ...tensor: Six): void;
  defineCollider(
    body: number,
    part: number,
    isChild: boolean,
    shape: number,
    layer: number,
    mask: number,
    isTrigger: boolean,
  ): void;
  offsetCollider(body: number, part: number, ...pose: Pose): void;
  finishBody(world: number, body: number): void;
  setMaterial(
    body: number,
    part: number,
    friction: number,
    staticFriction: number,
    restitution: number,
    rollingResistance: number,
    spinFriction: number,
    frictionCombine: number,
    restitutionCombine: number,
  ): void;
  setProperties(body: number, linearDamping: number, angularDamping: number, gravity: number): void;
  wakeNeighbours(world: number, body: number): void;
  setPose(world: number, body: number, ...pose: Pose): void;
  setVelocities(world: number, body: number, ...velocities: Six): void;
  addImpulse(world: number, body: number, ...impulses: Six): void;
  addForce(world: number, body: number, ...forces: Six): void;
  setSleeping(world: number, body: number, isAsleep: boolean): void;
}

interface JointExports {
  createJoint(world: number, id: number, a: number, b: number, twist: number): number;
  removeJoint(world: number, joint: number): void;
  defineJoint(world: number, joint: number, isEnabled: boolean, collides: boolean, rowCount: number): void;
  defineFrame(joint: number, isB: boolean, ...pose: Pose): void;
  defineRow(
    joint: number,
    index: number,
    coordinate: number,
    role: number,
    low: number,
    high: number,
    stiffness: number,
    damping: number,
    position: number,
    speed: number,
    maxForce: number,
  ): void;
  defineStrength(joint: number, breakForce: number, breakTorque: number): void;
  readTwist(joint: number): number;
  reactionOffset(): number;
}

/** Those that find one body give its id, or 0, and leave the rest at `queryAddress`. */
interface QueryExports {
  queryAddress(world: number): number;
  setFilter(world: number, ignore: number, mask: number, layer: number, seesTriggers: boolean): void;
  probeSphere(radius: number): number;
  raycast(world: number, ...ray: [...Six, maxDistance: number]): number;
  sweep(world: number, shape: number, ...path: [...Pose, ...Three, maxDistance: number]): number;
  nearest(world: number, shape: number, ...search: [...Pose, maxDistance: number]): number;
  proximities(world: number, shape: number, ...search: [...Pose, maxDistance: number]): number;
  overlap(world: number, shape: number, ...pose: Pose): number;
}

export interface KernelExports extends ShapeExports, BodyExports, JointExports, QueryExports {
  createWorld(): number;
  setGravity(world: number, ...gravity: Three): void;
  step(world: number, dt: number): void;
  outputAddress(world: number): number;
  listTouches(world: number, only: number): number;
  save(world: number): number;
  reserveInput(world: number, bytes: number): number;
  restore(world: number): void;
  forgetContacts(world: number): void;
}
