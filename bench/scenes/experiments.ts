/** Scenes with exact answers. Each returns an engine's error, which is never negative. */
import { peakHeights } from '../../src/compare/lab/experiments/bounce.js';
import { rollingBall } from '../../src/compare/stress-scenes/level.js';
import { percentOff } from '../../src/compare/stress-scenes/measures.js';
import { box, floor, GRAVITY, sceneOf, STEP } from '../../src/compare/stress-scenes/scene.js';
import type { Scene } from '../../src/compare/stress-scenes/scene.js';
import { sin } from '../../src/core/math/elementary.js';
import * as mat3 from '../../src/core/math/mat3.js';
import * as quat from '../../src/core/math/quat.js';
import { radians } from '../../src/core/math/scalar.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import { massProperties } from '../../src/physics/mass-properties.js';
import type { SphereShape } from '../../src/physics/shape.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Engine } from '../engines/engine.js';
import type { Figure } from '../group.js';

const RADIUS = 0.3;
const BALL: SphereShape = { type: 'sphere', radius: RADIUS };
const SETTINGS = sceneOf([], { friction: 0.8 });

export type Experiment = (engine: Engine) => Promise<Figure>;

/** The state of the one dynamic body at the start and after every step. */
async function trace(engine: Engine, scene: Scene, seconds: number): Promise<BodyState[]> {
  const simulation = await engine({ ...scene, careful: true });
  const states = simulation.states();
  for (let i = 0; i < Math.round(seconds / STEP); i++) {
    simulation.step();
    states.push(...simulation.states());
  }
  simulation.dispose();
  return states;
}

const last = (states: readonly BodyState[]): BodyState => states[states.length - 1];

/** In percent of s = a t² / 2, with a = 5/7 g sin θ. */
export const incline: Experiment = async (engine) => {
  const [angle, seconds] = [radians(20), 3];
  const tilt = quat.fromAxisAngle(vec3.Z, -angle);
  const start = quat.rotate(tilt, [0, RADIUS, 0]);
  const statics = [box([20, 1, 20], quat.rotate(tilt, [0, -1, 0]), tilt)];
  const states = await trace(engine, { ...SETTINGS, statics, dynamics: [{ shape: BALL, position: start }] }, seconds);
  const exact = ((5 / 7) * GRAVITY * sin(angle) * seconds * seconds) / 2;
  return { value: percentOff(vec3.distance(last(states).position, start), exact) };
};

/** In millimetres from y = v t - g t² / 2. */
export const flight: Experiment = async (engine) => {
  const [speed, seconds] = [10, 1.5];
  const dynamics = [{ shape: BALL, position: vec3.ZERO, velocity: [3, speed, 0] as const }];
  const states = await trace(engine, { ...SETTINGS, dynamics }, seconds);
  return { value: 1000 * Math.abs(last(states).position[1] - (speed - (GRAVITY * seconds) / 2) * seconds) };
};

/** In percent of e² h. The five heights meet the floor at different moments of a step. */
export const rebound: Experiment = async (engine) => {
  const restitution = 0.8;
  let worst = 0;
  for (const height of [1, 2, 3, 5, 8]) {
    const dynamics = [{ shape: BALL, position: [0, height + RADIUS, 0] as const }];
    const fall = Math.sqrt((2 * height) / GRAVITY);
    const states = await trace(engine, { ...SETTINGS, restitution, statics: [floor(10)], dynamics }, 2.2 * fall);
    const [top = 0] = peakHeights(states.map(({ position }) => position[1] - RADIUS));
    worst = Math.max(worst, percentOff(top, restitution * restitution * height));
  }
  return { value: worst };
};

/** In m/s. */
const TILE_SPEED = 15;

/** Two seconds over 1 m tiles. The start is no multiple of a step's travel, so the ball does not land on each seam. */
function rollOverTiles(engine: Engine): Promise<BodyState[]> {
  const statics = [-1, 0, 1].flatMap((z) => Array.from({ length: 40 }, (_, x) => box([0.5, 0.25, 0.5], [x, -0.25, z])));
  return trace(engine, { ...SETTINGS, statics, dynamics: [rollingBall(RADIUS, 0.13, TILE_SPEED)] }, 2);
}

/** In millimetres above or below the rolling height. */
export const tileHop: Experiment = async (engine) => {
  const states = await rollOverTiles(engine);
  return { value: 1000 * Math.max(...states.map(({ position }) => Math.abs(position[1] - RADIUS))) };
};

/** In percent of the forward speed. */
export const tileLoss: Experiment = async (engine) => ({
  value: percentOff(last(await rollOverTiles(engine)).velocity[0], TILE_SPEED),
});

/** The furthest that the vector L = R I Rᵀ ω strays, in percent of its length. The spin is near the unstable axis. */
export const tumble: Experiment = async (engine) => {
  const body = { ...box([0.1, 0.3, 0.5], vec3.ZERO), angularVelocity: [0.3, 3, 0.3] as const };
  const inertia = massProperties(body.shape).unitInertia;
  const momentum = (state: BodyState): Vec3 =>
    mat3.apply(mat3.rotateTensor(inertia, state.rotation), state.angularVelocity);
  const exact = mat3.apply(inertia, body.angularVelocity);
  const states = await trace(engine, { ...SETTINGS, gravity: 0, dynamics: [body] }, 10);
  return {
    value: (100 * Math.max(...states.map((state) => vec3.distance(momentum(state), exact)))) / vec3.length(exact),
  };
};

export const WALL_SPEEDS = [10, 20, 50, 100, 200, 350, 500, 750, 1000];

/** How many of the shots, one at each of `WALL_SPEEDS`, put a ball of 5 cm radius behind a 2 cm wall. */
export const wall: Experiment = async (engine) => {
  const shape: SphereShape = { type: 'sphere', radius: 0.05 };
  const statics = [box([0.01, 5, 5], vec3.ZERO)];
  let passed = 0;
  for (const speed of WALL_SPEEDS) {
    const dynamics = [{ shape, position: [-3.1, 0, 0] as const, velocity: [speed, 0, 0] as const }];
    const states = await trace(engine, { ...SETTINGS, gravity: 0, statics, dynamics }, 0.5);
    const furthest = Math.max(...states.map(({ position }) => position[0]));
    if (!(furthest > -2 * shape.radius)) return { value: passed, fault: `at ${speed} m/s it never reached the wall` };
    if (last(states).position[0] > 0) passed++;
  }
  return { value: passed };
};
