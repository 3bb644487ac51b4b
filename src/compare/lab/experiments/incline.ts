import * as quat from '../../../core/math/quat.js';
import { radians } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, World } from '../../../physics/world.js';
import { ball, BALL_KIND, BALL_RADIUS, ballShape, inertiaFactor } from '../apparatus.js';
import { rolled, slab, slopeAccelerations } from '../apparatus.js';
import type { BallKind } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';
import type { Setup } from '../experiment.js';

/** In seconds. */
const DURATION = 2;

interface BallOnSlope {
  readonly scene: Pick<Setup, 'duration' | 'camera' | 'markers'>;
  /** The exact accelerations of the ball's centre and rim, in m/s². */
  readonly center: number;
  readonly rim: number;
  readonly addBodies: (world: World) => [ground: Body, ball: Body];
}

/** A ball at rest on a slope of `angle` degrees that falls toward +X. */
export function ballOnSlope(angle: number, friction: number, kind: BallKind, duration: number): BallOnSlope {
  const shape = ballShape(kind);
  const tilt = rolled(radians(angle));
  const { center, rim } = slopeAccelerations(radians(angle), friction, inertiaFactor(kind));
  const at = (distance: number): Vec3 => quat.rotate(tilt, [distance, BALL_RADIUS, 0]);
  const length = (center * duration * duration) / 2;
  const target = at(length / 2);
  return {
    center,
    rim,
    scene: {
      duration,
      camera: { target, position: vec3.add(target, [0, 1.5 + length / 2, 4 + length]) },
      markers(time) {
        const half = (time * time) / 2;
        return [{ shape, position: at(center * half), rotation: rolled((rim * half) / BALL_RADIUS) }];
      },
    },
    addBodies: (world) => [
      world.addBody(slab(0, length, friction, tilt)),
      world.addBody(ball(shape, { position: at(0), friction })),
    ],
  };
}

export const incline = defineExperiment({
  name: 'incline',
  title: 'Rolling down an incline',
  description:
    'A ball is let go on a slope. Part of its energy goes into spin, so it gains speed more slowly than a sliding ' +
    'block would, and a hollow ball more slowly than a solid one. With too little friction it slips as it rolls.',
  formula: 's = ½ a t², a = g sin θ / (1 + k), or g (sin θ − μ cos θ) if it slips; k = 2/5 solid, 2/3 hollow',
  parameters: {
    angle: { label: 'Slope', unit: '°', min: 1, max: 60, step: 1, default: 20 },
    friction: { label: 'Friction', unit: '', min: 0, max: 1, step: 0.01, default: 0.8 },
    ball: BALL_KIND,
  },
  quantity: { label: 'Distance down the slope', unit: 'm' },
  headline: { label: 'Distance after 2 s', unit: 'm', tolerance: 0.001 },

  setup({ angle, friction, ball: kind }) {
    const { scene, center, addBodies } = ballOnSlope(angle, friction, kind, DURATION);
    const downhill = quat.rotate(rolled(radians(angle)), vec3.X);
    return {
      ...scene,
      exact: (time) => (center * time * time) / 2,
      build(world) {
        const [ground, body] = addBodies(world);
        const start = body.position;
        return { bodies: [ground, body], observe: () => vec3.dot(vec3.sub(body.position, start), downhill) };
      },
    };
  },
});
