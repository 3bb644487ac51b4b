import { cos, sin } from '../../../core/math/elementary.js';
import { radians, TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { BodyOptions } from '../../../physics/world.js';
import { ball, BALL_RADIUS, ballShape, bisect, GRAVITY, rolled, SMOOTH, SMOOTHING } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';
import type { Setup } from '../experiment.js';
import { gridMesh } from '../../stress-scenes/grid-mesh.js';
import { centreAt, leastHeight, loopMotion, passing, RAMP_SLOPE, releaseAt, slopeAt } from './loop-motion.js';
import type { Loop } from './loop-motion.js';

/** The road stops here, to leave the ramp a way in. Only its rails go right round. */
const ROAD_END = radians(265);
/** The run stops here, a long step short of the end of the road. */
const RUN_END = radians(240);
/** In metres. */
const ROAD = { halfWidth: 0.6, rail: 0.12, spare: 1 };
/** The search spans these heights, in path radii, and finds the least to within 1/2,000 of one. */
const SEARCH = { low: 2, high: 6, halvings: 12 };
/** In units of √(ρ/g): time enough to reach the top from any height that is searched. */
const TRIAL_TIME = 10;

const SHAPE = ballShape();

interface Paving {
  readonly facets: number;
  readonly smooth: boolean;
}

/** A point of the ball's path, or one `below` it toward the road. The bottom of the road is the origin. */
function pathPoint(distance: number, pathRadius: number, below = 0, z = 0): Vec3 {
  const [x, y] = centreAt(distance, pathRadius);
  const slope = slopeAt(distance, pathRadius);
  return [x + below * sin(slope), BALL_RADIUS + y - below * cos(slope), z];
}

function scenery({ pathRadius, friction }: Loop, paving: Paving, height: number): BodyOptions[] {
  const arc = ROAD_END + RAMP_SLOPE;
  const cells = Math.round((paving.facets * arc) / TAU);
  const road = gridMesh(cells + 1, 1, (row, column) => {
    const onArc = pathRadius * ((arc * (row - 1)) / cells - RAMP_SLOPE);
    const distance = row === 0 ? releaseAt(height, pathRadius) - ROAD.spare : onArc;
    return pathPoint(distance, pathRadius, BALL_RADIUS, (2 * column - 1) * ROAD.halfWidth);
  });
  const rails = [-1, 1].map((side): BodyOptions => {
    const shape = gridMesh(64, 1, (row, column) =>
      pathPoint((pathRadius * TAU * row) / 64, pathRadius, BALL_RADIUS - column * ROAD.rail, side * ROAD.halfWidth),
    );
    return { name: 'rail', motion: 'static', shape, mask: 0 };
  });
  return [{ name: 'road', motion: 'static', shape: { ...road, smooth: paving.smooth }, friction }, ...rails];
}

/** A release from `height`. Its headline is the share by which v² at the top exceeds g ρ, or -1 if it never gets there. */
function release(loop: Loop, paving: Paving, height: number): Setup['build'] {
  const { pathRadius, friction, gravity } = loop;
  return (world) => {
    const fixed = scenery(loop, paving, height).map((part) => world.addBody(part));
    const position = pathPoint(releaseAt(height, pathRadius), pathRadius);
    const body = world.addBody(ball(SHAPE, { position, friction }));
    let entered = false;
    let margin: number | null = null;
    return {
      bodies: [...fixed, body],
      observe() {
        const [x, y] = body.position;
        const speed = vec3.length(body.velocity);
        if (entered && x <= 0 && margin === null) {
          // A ball that barely clears is in free flight here, so this is its speed at the height of the top.
          const drop = BALL_RADIUS + 2 * pathRadius - y;
          margin = drop > pathRadius ? -1 : (speed * speed - 2 * gravity * drop) / (gravity * pathRadius) - 1;
        }
        entered ||= x > 0;
        return y - BALL_RADIUS;
      },
      settled: () => margin !== null,
      headline: () => margin ?? -1,
    };
  };
}

export const loop = defineExperiment({
  name: 'loop',
  title: 'The least height to clear a loop',
  description:
    'A solid ball rolls from rest down a ramp and round a loop. It holds to the top only at a speed of √(g ρ) or more, ' +
    'where ρ is the radius of its centre’s path, and each solver is searched for the least height that gives it that. ' +
    'The road hardly presses on the ball near the top, so it slips there and needs a little more than the textbook height.',
  formula: 'h = 2.7 ρ + what slipping costs, with ρ = R − r and friction at most μ (g cos θ + v² / ρ)',
  parameters: {
    radius: { label: 'Loop radius', unit: 'm', min: 2, max: 6, step: 0.1, default: 2.5 },
    release: { label: 'Release height, of the least', unit: '%', min: 100, max: 150, step: 1, default: 100 },
    friction: { label: 'Friction', unit: '', min: 0.3, max: 2, step: 0.05, default: 1 },
    facets: { label: 'Facets in a full turn', unit: '', min: 32, max: 512, step: 16, default: 256, whole: true },
    smooth: SMOOTH,
  },
  quantity: { label: 'Height', unit: 'm' },
  headline: { label: 'Least release height', unit: 'm', tolerance: 5e-3 },
  aid: SMOOTHING,
  setup({ radius, release: share, friction, facets, smooth }) {
    const paving = { facets, smooth: smooth === 'on' };
    const pathRadius = radius - BALL_RADIUS;
    const track: Loop = { pathRadius, friction, gravity: GRAVITY };
    const least = leastHeight(track);
    const height = (least * share) / 100;
    const motion = loopMotion(track, height);
    const [start] = centreAt(releaseAt(height, pathRadius), pathRadius);
    const target: Vec3 = [(start + radius) / 2, height / 2, 0];
    const shown: Setup = {
      duration: passing(track, height, RUN_END).time,
      camera: { target, position: vec3.addScaled(target, [0.25, 0.2, 1.15], radius - start) },
      build: release(track, paving, height),
      markers(time) {
        const state = motion(time);
        const position = pathPoint(state.distance, pathRadius);
        return [{ shape: SHAPE, position, rotation: rolled(state.rolled / BALL_RADIUS) }];
      },
      exact: (time) => centreAt(motion(time).distance, pathRadius)[1],
      exactHeadline: least,
    };
    const duration = TRIAL_TIME * Math.sqrt(pathRadius / GRAVITY);
    return {
      ...shown,
      search: (trial) =>
        bisect(SEARCH.low * pathRadius, SEARCH.high * pathRadius, SEARCH.halvings, async (tried) => {
          return (await trial({ ...shown, duration, build: release(track, paving, tried) })) >= 0;
        }),
    };
  },
});
