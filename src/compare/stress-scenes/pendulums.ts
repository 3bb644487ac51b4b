/** Things that swing or spin about the origin, with their exact motions. Angles count about Z, from straight down. */
import { asin, atan2, cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Pose } from '../../physics/world.js';
import { ellipticK, jacobi } from './elliptic.js';
import { integrate } from './fine-integration.js';
import type { Rates } from './fine-integration.js';
import { GRAVITY, MASS, sceneOf, times } from './scene.js';
import type { Mechanism, SceneJoint } from './scene.js';

/** In metres. */
const BOB = { type: 'sphere', radius: 0.1 } as const;

function hanging(angle: number, length: number, pivot = vec3.ZERO): Pose {
  const rotation = quat.fromAxisAngle(vec3.Z, angle);
  return { position: vec3.add(pivot, quat.rotate(rotation, [0, -length, 0])), rotation };
}

export function swingOf({ position }: Pose, pivot = vec3.ZERO): number {
  return atan2(position[0] - pivot[0], pivot[1] - position[1]);
}

/** θ″ = −ω² sin θ, from rest at `release`. */
export function swinging(frequency: number, release: number): { period: number; angleAt: (time: number) => number } {
  const modulus = sin(release / 2);
  const quarter = ellipticK(modulus * modulus);
  return {
    period: (4 * quarter) / frequency,
    angleAt: (time) => 2 * asin(modulus * jacobi(quarter + frequency * time, modulus * modulus).sn),
  };
}

/** A ball on a hinge `length` from its centre. `energy` is that of its swing. */
export function pendulum(release: number, length = 1): Mechanism & { period: number; energy: number } {
  const moment = length * length + 0.4 * BOB.radius * BOB.radius;
  const motion = swinging(Math.sqrt((GRAVITY * length) / moment), release);
  const joints: SceneJoint[] = [{ type: 'hinge', a: 0, anchor: vec3.ZERO, axis: vec3.Z }];
  return {
    ...sceneOf([{ shape: BOB, ...hanging(release, length) }], { joints }),
    posesAt: (time) => [hanging(motion.angleAt(time), length)],
    period: motion.period,
    energy: MASS * GRAVITY * length * (1 - cos(release)),
  };
}

/** In metres. */
const ROD = { length: 1, width: 0.08 };
/** In seconds. The motion is chaotic, and this follows it for over ten seconds. */
const FINE_STEP = 1e-3;

/** Lagrange's equations for two rods: M(θ) θ″ = Q(θ, θ′), over the mass of one. */
const twoRods: Rates = ([first, second, firstRate, secondRate]) => {
  const { length, width } = ROD;
  const [square, own] = [length * length, (length * length + width * width) / 12];
  const [m11, m22, m12] = [own + 1.25 * square, own + square / 4, (square / 2) * cos(first - second)];
  const whirl = (square / 2) * sin(first - second);
  const q1 = -whirl * secondRate * secondRate - 1.5 * GRAVITY * length * sin(first);
  const q2 = whirl * firstRate * firstRate - 0.5 * GRAVITY * length * sin(second);
  const determinant = m11 * m22 - m12 * m12;
  return [firstRate, secondRate, (m22 * q1 - m12 * q2) / determinant, (m11 * q2 - m12 * q1) / determinant];
};

/** Two rods, hinged end to end and let go in line. `energy` is what they have over hanging still. */
export function doublePendulum(release: number): Mechanism & { energy: number } {
  const { length, width } = ROD;
  const shape = { type: 'box', halfExtents: [width / 2, length / 2, width / 2] } as const;
  const stateAt = integrate(twoRods, [release, release, 0, 0], FINE_STEP);
  function posesAt(time: number): Pose[] {
    const [first, second] = stateAt(time);
    return [hanging(first, length / 2), hanging(second, length / 2, hanging(first, length).position)];
  }
  const joints: SceneJoint[] = [
    { type: 'hinge', a: 0, anchor: vec3.ZERO, axis: vec3.Z },
    { type: 'hinge', a: 1, b: 0, anchor: hanging(release, length).position, axis: vec3.Z },
  ];
  const rods = posesAt(0).map((pose) => ({ shape, ...pose }));
  return { ...sceneOf(rods, { joints }), posesAt, energy: 2 * MASS * GRAVITY * length * (1 - cos(release)) };
}

/** In metres. */
const DISC = { type: 'cylinder', radius: 0.4, halfHeight: 0.025 } as const;

/** A disc on a level arm, set off in steady precession: Ω = m g l / (I ω), in rad/s about Y. */
export function top(spin: number, arm = 0.3): Mechanism & { precession: number; arm: number } {
  const precession = (GRAVITY * arm) / (0.5 * DISC.radius * DISC.radius * spin);
  function posesAt(time: number): Pose[] {
    const heading = quat.fromAxisAngle(vec3.Y, precession * time);
    const spun = quat.multiply(quat.fromAxisAngle(vec3.X, spin * time), quat.layYAlong(vec3.X));
    return [{ position: quat.rotate(heading, [arm, 0, 0]), rotation: quat.multiply(heading, spun) }];
  }
  const [velocity, angularVelocity]: Vec3[] = [
    [0, 0, -precession * arm],
    [spin, precession, 0],
  ];
  const joints: SceneJoint[] = [{ type: 'ball', a: 0, anchor: vec3.ZERO }];
  const disc = { shape: DISC, ...posesAt(0)[0], velocity, angularVelocity };
  return { ...sceneOf([disc], { joints }), posesAt, precession, arm };
}

/** Gives how far a top has gone round Y, through whole turns. It must see every step. */
export function precessionMeter(): (pose: Pose) => number {
  let angle = 0;
  return ({ position: [x, , z] }) => {
    const heading = atan2(-z, x);
    return (angle = heading + TAU * Math.round((angle - heading) / TAU));
  };
}

/** In metres: how far a ball hangs below the frame, half the frame's width, and a hair between two balls. */
const CRADLE = { drop: 1, halfWidth: 0.3, gap: 1e-5 };

/** Elastic balls in a row, each on two strings. The first `lifted` are let go, and as many fly off the far end. */
export function cradle(count: number, lifted: number, release: number): Mechanism & { pivots: Vec3[]; period: number } {
  const { drop, halfWidth, gap } = CRADLE;
  const pivots = times(count, (i): Vec3 => [(i - (count - 1) / 2) * (2 * BOB.radius + gap), 0, 0]);
  const motion = swinging(Math.sqrt(GRAVITY / drop), release);
  function posesAt(time: number): Pose[] {
    const angle = -motion.angleAt(time);
    return pivots.map((pivot, i) => {
      const isOut = angle < 0 ? i < lifted : i >= count - lifted;
      return { position: hanging(isOut ? angle : 0, drop, pivot).position, rotation: quat.IDENTITY };
    });
  }
  const balls = posesAt(0).map((pose) => ({ shape: BOB, ...pose }));
  const joints = balls.flatMap(({ position }, a) =>
    [-halfWidth, halfWidth].map((z): SceneJoint => {
      const anchorB = vec3.add(pivots[a], [0, 0, z]);
      return { type: 'distance', a, anchor: position, anchorB, limits: [0, vec3.distance(position, anchorB)] };
    }),
  );
  return { ...sceneOf(balls, { joints, friction: 0, restitution: 1 }), posesAt, pivots, period: motion.period };
}
