/** Jointed things to drop. Each is laid out in its own frame, standing on the origin with Y up and Z ahead. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { radians } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { JointOptions } from '../../physics/joint.js';
import type { Body, BodyOptions, BodyProperties, World } from '../../physics/world.js';

export const ASSEMBLIES = ['ragdoll', 'wrecking-ball', 'cart'] as const;
export type AssemblyName = (typeof ASSEMBLIES)[number];

type PartJoint = Omit<JointOptions, 'a' | 'b'> & { readonly to: number; readonly anchor: Vec3; readonly axis: Vec3 };

/** A body, and the joint that holds it to an earlier part. */
interface Part extends BodyOptions {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly joint?: PartJoint;
}

export interface Site {
  readonly position: Vec3;
  readonly rotation?: Quat;
}

function capsule(name: string, from: Vec3, to: Vec3, radius: number, mass: number): Part {
  const halfHeight = Math.max(vec3.distance(from, to) / 2 - radius, radius / 10);
  const rotation = quat.between(vec3.Y, vec3.normalize(vec3.sub(to, from)));
  return { name, shape: { type: 'capsule', radius, halfHeight }, position: vec3.lerp(from, to, 0.5), rotation, mass };
}

function sphere(name: string, position: Vec3, radius: number, mass: number): Part {
  return { name, shape: { type: 'sphere', radius }, position, rotation: quat.IDENTITY, mass };
}

function box(name: string, position: Vec3, halfExtents: Vec3, mass: number): Part {
  return { name, shape: { type: 'box', halfExtents }, position, rotation: quat.IDENTITY, mass };
}

/** 1.8 m and 66 kg, facing back with its arms out. A little friction at each joint lets it come to rest. */
function ragdoll(): Part[] {
  const socket = (to: number, anchor: Vec3, axis: Vec3, swing: number): PartJoint => ({
    type: 'ball',
    to,
    anchor,
    axis,
    swing: radians(swing),
    twist: [radians(-25), radians(25)],
    friction: 1,
  });
  const hinge = (to: number, anchor: Vec3, axis: Vec3): PartJoint => ({
    type: 'hinge',
    to,
    anchor,
    axis,
    limits: [0, radians(130)],
    friction: 0.5,
  });
  const parts: Part[] = [
    box('pelvis', [0, 1, 0], [0.17, 0.1, 0.1], 11),
    { ...box('chest', [0, 1.32, 0], [0.19, 0.2, 0.11], 20), joint: socket(0, [0, 1.11, 0], vec3.Y, 30) },
    { ...sphere('head', [0, 1.68, 0], 0.13, 5), joint: socket(1, [0, 1.54, 0], vec3.Y, 40) },
  ];
  for (const side of [1, -1]) {
    const [shoulder, elbow, hand] = [0.21, 0.52, 0.88].map((x): Vec3 => [side * x, 1.45, 0]);
    const [hip, knee, foot] = [0.9, 0.47, 0].map((y): Vec3 => [side * 0.1, y, 0]);
    const first = parts.length;
    parts.push(
      { ...capsule('upper arm', shoulder, elbow, 0.06, 2.5), joint: socket(1, shoulder, [side, 0, 0], 85) },
      { ...capsule('forearm', elbow, hand, 0.05, 2), joint: hinge(first, elbow, [0, side, 0]) },
      { ...capsule('thigh', hip, knee, 0.08, 6.5), joint: socket(0, hip, [0, -1, 0], 65) },
      { ...capsule('shin', knee, foot, 0.065, 4), joint: hinge(first + 2, knee, [-1, 0, 0]) },
    );
  }
  return parts;
}

/** Ten links of 4 kg and a ball of 300 kg, let go from the side. At the bottom the ball clears the ground by 0.3 m. */
function wreckingBall(): Part[] {
  const [links, link, radius] = [10, 0.45, 0.7];
  const hook: Vec3 = [0, links * link + 2 * radius + 0.3, 0];
  const down = quat.rotate(quat.fromAxisAngle(vec3.Z, radians(55)), [0, -1, 0]);
  const along = (metres: number): Vec3 => vec3.addScaled(hook, down, metres);
  const hung = (i: number): PartJoint => ({ type: 'ball', to: i, anchor: along(i * link), axis: down });
  const chain = Array.from({ length: links }, (_, i) => ({
    ...capsule('link', along(i * link), along((i + 1) * link), 0.07, 4),
    joint: hung(i),
  }));
  return [
    // Kinematic, so that a recording shows it.
    {
      name: 'hook',
      shape: { type: 'sphere', radius: 0.16 },
      motion: 'kinematic',
      position: hook,
      rotation: quat.IDENTITY,
    },
    ...chain,
    { ...sphere('wrecking ball', along(links * link + radius), radius, 300), joint: hung(links) },
  ];
}

/** A bed of 40 kg on four wheels that turn freely. */
function cart(): Part[] {
  const radius = 0.35;
  const wheel = ([x, z]: readonly number[]): Part => ({
    name: 'wheel',
    shape: { type: 'cylinder', radius, halfHeight: 0.08 },
    position: [x, radius, z],
    rotation: quat.between(vec3.Y, vec3.X),
    mass: 5,
    joint: { type: 'hinge', to: 0, anchor: [x, radius, z], axis: vec3.X, friction: 0.3 },
  });
  const corners = [-0.65, 0.65].flatMap((x) => [-0.7, 0.7].map((z) => [x, z]));
  return [box('cart', [0, 0.65, 0], [0.52, 0.35, 1], 40), ...corners.map(wheel)];
}

const LAYOUTS: Readonly<Record<AssemblyName, () => Part[]>> = { ragdoll, 'wrecking-ball': wreckingBall, cart };

/** Its parts, in world space. */
export function partsAt(name: AssemblyName, site: Site): Part[] {
  const turn = quat.normalize(site.rotation ?? quat.IDENTITY);
  const place = (point: Vec3): Vec3 => vec3.add(site.position, quat.rotate(turn, point));
  return LAYOUTS[name]().map(({ joint, ...part }) => ({
    ...part,
    position: place(part.position),
    rotation: quat.multiply(turn, part.rotation),
    joint: joint && { ...joint, anchor: place(joint.anchor), axis: quat.rotate(turn, joint.axis) },
  }));
}

export function addAssembly(world: World, name: AssemblyName, site: Site, material: Partial<BodyProperties>): Body[] {
  const bodies: Body[] = [];
  for (const { joint, ...part } of partsAt(name, site)) {
    const body = world.addBody({ ...part, ...material });
    bodies.push(body);
    if (!joint) continue;
    const { to, ...options } = joint;
    world.addJoint({ ...options, a: body, b: bodies[to] });
  }
  return bodies;
}
