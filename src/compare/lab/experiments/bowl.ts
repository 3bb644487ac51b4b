import { atan2, cos, sin } from '../../../core/math/elementary.js';
import { degrees, lerp, radians } from '../../../core/math/scalar.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { MeshShape } from '../../../physics/shape.js';
import {
  ball,
  BALL_KIND,
  BALL_RADIUS,
  ballShape,
  GRAVITY,
  inertiaFactor,
  rolled,
  SMOOTH,
  SMOOTHING,
} from '../apparatus.js';
import { defineExperiment } from '../experiment.js';
import { periodOf } from '../../stress-scenes/measures.js';
import { swinging } from '../../stress-scenes/pendulums.js';
import { gridMesh } from '../../stress-scenes/grid-mesh.js';

/** Rolling needs tan θ ≤ μ (1 + 1/k), so with this even a hollow ball rolls from 68°. */
const FRICTION = 1;
const SWINGS = 3;
/** Odd, so that the ball's path runs down the middle of a band and not along a crease. */
const BANDS = 21;
/** In radians. The bands stop this short of the poles, where their facets would have no area. */
const POLE_GAP = 0.01;

/** Half a sphere, resting on the origin. Its poles are on the rim, so the facets on the ball's path are all alike. */
function bowlMesh(radius: number, facets: number): MeshShape {
  const edge = Math.PI / 2 - POLE_GAP;
  // It is the middle of the ball's band that lies at `radius`, and not its edges.
  const outer = radius / cos(edge / BANDS);
  return gridMesh(facets, BANDS, (row, band) => {
    const along = Math.PI * (row / facets - 0.5);
    const across = lerp(-edge, edge, band / BANDS);
    return [outer * cos(across) * sin(along), radius - outer * cos(across) * cos(along), outer * sin(across)];
  });
}

export const bowl = defineExperiment({
  name: 'bowl',
  title: 'A ball in a bowl',
  description:
    'A ball rolls to and fro in a round bowl, as a pendulum slowed by its own spin. Wide swings take longer than narrow ' +
    'ones, so a solver that gains or loses energy on the facets also keeps the wrong time.',
  formula: 'T = 4 √((1 + k)(R − r) / g) · K(sin²(θ₀ / 2)), with K the elliptic integral',
  parameters: {
    angle: { label: 'Release angle', unit: '°', min: 10, max: 65, step: 1, default: 45 },
    radius: { label: 'Bowl radius', unit: 'm', min: 1, max: 5, step: 0.1, default: 2.5 },
    facets: { label: 'Facets from rim to rim', unit: '', min: 24, max: 240, step: 8, default: 128, whole: true },
    ball: BALL_KIND,
    smooth: SMOOTH,
  },
  quantity: { label: 'Angle from the bottom', unit: '°' },
  headline: { label: 'Period', unit: 's', tolerance: 1e-3 },
  aid: SMOOTHING,
  setup({ angle, radius, facets, ball: kind, smooth }) {
    const shape = ballShape(kind);
    const pathRadius = radius - BALL_RADIUS;
    const frequency = Math.sqrt(GRAVITY / ((1 + inertiaFactor(kind)) * pathRadius));
    const { period, angleAt } = swinging(frequency, radians(angle));
    const placeAt = (swing: number): Vec3 => [pathRadius * sin(swing), radius - pathRadius * cos(swing), 0];
    return {
      duration: SWINGS * period,
      camera: { target: [0, 0.4 * radius, 0], position: [0, 2.9 * radius, 1.7 * radius] },
      build(world) {
        const dish = world.addBody({
          name: 'bowl',
          motion: 'static',
          shape: { ...bowlMesh(radius, facets), smooth: smooth === 'on' },
          friction: FRICTION,
        });
        const body = world.addBody(ball(shape, { position: placeAt(radians(angle)), friction: FRICTION }));
        return {
          bodies: [dish, body],
          observe: () => degrees(atan2(body.position[0], radius - body.position[1])),
          headline: periodOf,
        };
      },
      markers(time) {
        const swing = angleAt(time);
        return [
          { shape, position: placeAt(swing), rotation: rolled(((swing - radians(angle)) * pathRadius) / BALL_RADIUS) },
        ];
      },
      exact: (time) => degrees(angleAt(time)),
      exactHeadline: period,
    };
  },
});
