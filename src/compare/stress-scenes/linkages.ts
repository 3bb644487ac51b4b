/** Many bodies on many joints. Their motion has no formula, but no joint should come apart. */
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { partsAt } from '../../drive/sandbox/assemblies.js';
import { floor, MASS, sceneOf, times } from './scene.js';
import type { Scene, SceneBody, SceneJoint } from './scene.js';

/** In metres. */
const CHAIN = { link: 0.25, thickness: 0.04, loadRadius: 0.3 };

/** Links of 1 kg lie level from the origin along X, with a ball of `load` kg on the end. */
export function chain(links: number, load: number): Scene & { length: number } {
  const { link, thickness, loadRadius } = CHAIN;
  const at = (i: number): Vec3 => [i * link, 0, 0];
  const length = links * link;
  const ball: SceneBody = { shape: { type: 'sphere', radius: loadRadius }, position: [length + loadRadius, 0, 0] };
  const shape = { type: 'capsule', radius: thickness, halfHeight: link / 2 - thickness } as const;
  const rotation = quat.layYAlong(vec3.X);
  const bodies = [...times(links, (i) => ({ shape, position: at(i + 0.5), rotation })), { ...ball, mass: load }];
  const joints = bodies.map((_, a): SceneJoint => ({ type: 'ball', a, b: a > 0 ? a - 1 : undefined, anchor: at(a) }));
  return { ...sceneOf(bodies, { joints }), length };
}

/** Chains of 20 links with 5 kg on each, a metre apart, so that none meets another. */
export function chains(count: number): Scene {
  const { dynamics, joints } = chain(20, 5);
  const beside = (point: Vec3, lane: number): Vec3 => vec3.addScaled(point, vec3.Z, lane);
  const lanes = times(count, (lane) => {
    const first = lane * dynamics.length;
    return {
      bodies: dynamics.map((body) => ({ ...body, position: beside(body.position, lane) })),
      joints: joints.map(({ a, b, anchor, ...joint }) => {
        return { ...joint, a: first + a, b: b === undefined ? b : first + b, anchor: beside(anchor, lane) };
      }),
    };
  });
  return sceneOf(
    lanes.flatMap((lane) => lane.bodies),
    { joints: lanes.flatMap((lane) => lane.joints) },
  );
}

/** In metres. */
const NET = { pitch: 0.25, radius: 0.08 };

/** A square of balls, each joined to its neighbours, falls from level. One edge is held: all of it, or its corners. */
export function net(side: number, held: 'edge' | 'corners'): Scene {
  const shape = { type: 'sphere', radius: NET.radius } as const;
  const at = (column: number, row: number): Vec3 => vec3.scale([column - (side - 1) / 2, 0, row + 0.5], NET.pitch);
  const knots = times(side * side, (i) => ({ shape, position: at(i % side, Math.floor(i / side)) }));
  const joints = knots.flatMap((_, a) => {
    const [column, row] = [a % side, Math.floor(a / side)];
    const across: SceneJoint = { type: 'ball', a, b: a - 1, anchor: at(column - 0.5, row) };
    const along: SceneJoint = { type: 'ball', a, b: row > 0 ? a - side : undefined, anchor: at(column, row - 0.5) };
    const hangs = row > 0 || held === 'edge' || column === 0 || column === side - 1;
    return [...(column > 0 ? [across] : []), ...(hangs ? [along] : [])];
  });
  return sceneOf(knots, { joints });
}

/** In metres: the height of a ragdoll's middle, and how far apart they lie, so that none starts in another. */
const RAGDOLL = { middle: 0.9, across: 2.1, above: 0.6 };
const LONGEST_COLUMN = 25;

/** The sandbox's ragdolls, less their joints' friction, lie in one column, or four if they are many, and fall in a heap. */
export function ragdolls(count: number): Scene {
  const random = new Random(1);
  const { middle, across, above } = RAGDOLL;
  const side = count > LONGEST_COLUMN ? 2 : 1;
  const [dynamics, joints]: [SceneBody[], SceneJoint[]] = [[], []];
  for (let i = 0; i < count; i++) {
    const [x, z] = [i % side, Math.floor(i / side) % side].map((cell) => (cell - (side - 1) / 2) * across);
    const place: Vec3 = [x, (Math.floor(i / (side * side)) + 1) * above, z];
    const lying = quat.fromAxisAngle(vec3.X, random.pick([-1, 1]) * (Math.PI / 2) + random.range(-0.15, 0.15));
    const turn = quat.multiply(quat.fromAxisAngle(vec3.Y, random.range(0, TAU)), lying);
    const site = { position: vec3.sub(place, quat.rotate(turn, [0, middle, 0])), rotation: turn };
    const first = dynamics.length;
    for (const { shape, position, rotation, mass, joint } of partsAt('ragdoll', site)) {
      const a = dynamics.push({ shape, position, rotation, mass: mass ?? MASS }) - 1;
      if (!joint) continue;
      const { to, ...options } = joint;
      joints.push({ ...options, friction: 0, a, b: first + to });
    }
  }
  return sceneOf(dynamics, { joints, statics: [floor(20)] });
}
