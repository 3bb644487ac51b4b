import { atan2, cos, sin } from '../../../core/math/elementary.js';
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import { degrees, TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { HullShape } from '../../../physics/shape.js';
import { ball, BALL_KIND, BALL_RADIUS, ballShape, inertiaFactor } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';
import { integrateRotation } from '../../stress-scenes/fine-integration.js';

/** The tightest orbit that the sliders allow needs 0.62. */
const FRICTION = 1;
/** In metres, but for `sides`. */
const TABLE = { radius: 4, thickness: 0.3, sides: 48 };

function disc(): HullShape {
  const points: number[] = [];
  for (let side = 0; side < TABLE.sides; side++) {
    const angle = (TAU * side) / TABLE.sides;
    for (const y of [0, -TABLE.thickness]) points.push(TABLE.radius * cos(angle), y, TABLE.radius * sin(angle));
  }
  return { type: 'hull', points };
}

export const turntable = defineExperiment({
  name: 'turntable',
  title: 'A ball on a turntable',
  description:
    'A ball that rolls on a spinning table is not flung off. Seen from the room it goes round a circle, which may be ' +
    'anywhere on the table and of any size, at 2/7 of the table’s rate if it is solid and 2/5 if it is hollow.',
  formula: 'ω = Ω k / (1 + k), for a ball with I = k m r²',
  parameters: {
    spin: { label: 'Table’s rate', unit: 'rad/s', min: 1, max: 5, step: 0.1, default: 3 },
    orbit: { label: 'Radius of the circle', unit: 'm', min: 0.3, max: 1.5, step: 0.05, default: 1 },
    offset: { label: 'Its centre, from the axle', unit: 'm', min: 0, max: 1.5, step: 0.05, default: 1 },
    ball: BALL_KIND,
  },
  quantity: { label: 'Angle round the circle', unit: '°' },
  headline: { label: 'Share of the table’s rate', unit: '', tolerance: 1e-4 },
  setup({ spin, orbit, offset, ball: kind }) {
    const shape = ballShape(kind);
    const share = inertiaFactor(kind) / (1 + inertiaFactor(kind));
    const rate = share * spin;
    const turnAt = (time: number): Quat => quat.fromAxisAngle(vec3.Y, rate * time);
    const placeAt = (time: number): Vec3 =>
      vec3.add([offset, BALL_RADIUS, 0], quat.rotate(turnAt(time), [orbit, 0, 0]));
    // Rolling makes the ball's spin the sum of a fixed part and one that goes round with it.
    const fixedSpin: Vec3 = [(spin * offset) / BALL_RADIUS, 0, 0];
    const turningSpin: Vec3 = [((spin - rate) * orbit) / BALL_RADIUS, 0, 0];
    const spinAt = (time: number): Vec3 => vec3.add(fixedSpin, quat.rotate(turnAt(time), turningSpin));
    const rotationAt = integrateRotation((_, time) => spinAt(time), vec3.length(spinAt(0)));
    return {
      duration: TAU / rate,
      camera: { target: [0, -0.5, 0], position: [0, 7, 8] },
      build(world) {
        const table = world.addBody({
          name: 'turntable',
          motion: 'kinematic',
          shape: disc(),
          angularVelocity: [0, spin, 0],
          friction: FRICTION,
        });
        const motion = { velocity: [0, 0, -rate * orbit] as const, angularVelocity: spinAt(0) };
        const body = world.addBody(ball(shape, { position: placeAt(0), ...motion, friction: FRICTION }));
        let turned = 0;
        return {
          bodies: [table, body],
          observe() {
            const [x, , z] = body.position;
            const angle = atan2(-z, x - offset);
            turned = angle + TAU * Math.round((turned - angle) / TAU);
            return degrees(turned);
          },
          headline: (samples) => turned / (spin * samples[samples.length - 1].time),
        };
      },
      markers: (time) => [{ shape, position: placeAt(time), rotation: rotationAt(time) }],
      exact: (time) => degrees(rate * time),
      exactHeadline: share,
    };
  },
});
