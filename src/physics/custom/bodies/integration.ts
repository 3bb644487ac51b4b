/**
 * Velocity Verlet: half a kick, a drift, and half a kick. With a constant acceleration a it is exact:
 *
 *     u = v + a h/2,  x' = x + u h,  v' = u + a h/2
 */
import { Vector } from '../geometry/vector.js';
import type { Simulation } from '../simulation.js';
import { Row } from './body-table.js';
import type { RigidBody } from './rigid-body.js';
import { turn } from './rotation.js';

const scratch = new Vector();

/** The first half kick, and a forecast of the body's path for the broad and narrow phases. */
export function launch(simulation: Simulation, body: RigidBody): void {
  const { data } = simulation.table;
  const { dt, gravity } = simulation;
  const { at, motion } = body;
  const { gravityScale } = body.properties;
  const inverseMass = data[at + Row.InverseMass];
  const ax = (data[at + Row.Acceleration] = gravity.x * gravityScale + data[at + Row.Force] * inverseMass);
  const ay = (data[at + Row.Acceleration + 1] = gravity.y * gravityScale + data[at + Row.Force + 1] * inverseMass);
  const az = (data[at + Row.Acceleration + 2] = gravity.z * gravityScale + data[at + Row.Force + 2] * inverseMass);
  const free = 1 - data[at + Row.Supported];
  data[at + Row.Fall] = ax * free;
  data[at + Row.Fall + 1] = ay * free;
  data[at + Row.Fall + 2] = az * free;
  data[at + Row.Supported] = 0;
  data[at + Row.FirstImpact] = Infinity;
  data[at + Row.Depth] = 0;

  damp(simulation, body);
  for (let i = 0; i < 6; i++) data[at + Row.StartVelocity + i] = data[at + Row.Velocity + i];
  motion.x = (data[at + Row.Velocity] + (ax * free * dt) / 2) * dt;
  motion.y = (data[at + Row.Velocity + 1] + (ay * free * dt) / 2) * dt;
  motion.z = (data[at + Row.Velocity + 2] + (az * free * dt) / 2) * dt;
  kick(simulation, body);
  simulation.forecast(body);
}

/** A kinematic body keeps its velocity, so its path is known. */
export function launchDriven(simulation: Simulation, body: RigidBody): void {
  const { data } = simulation.table;
  const { at } = body;
  for (let i = 0; i < 6; i++) {
    data[at + Row.StartVelocity + i] = data[at + Row.MeanVelocity + i] = data[at + Row.Velocity + i];
  }
  body.motion.read(data, at + Row.Velocity).scale(simulation.dt);
  simulation.forecast(body);
}

/** Keeps the velocities by which the bodies will move, and gives the second half kick. */
export function kickAgain(simulation: Simulation): void {
  const { awake } = simulation;
  const { data } = simulation.table;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    const { at } = body;
    for (let k = 0; k < 6; k++) data[at + Row.MeanVelocity + k] = data[at + Row.Velocity + k];
    kick(simulation, body);
    damp(simulation, body);
    for (let k = 0; k < 6; k++) data[at + Row.Force + k] = 0;
  }
}

export function drift(simulation: Simulation, bodies: readonly RigidBody[]): void {
  const { data } = simulation.table;
  const { dt } = simulation;
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    const { at, frame, centerOfMass } = body;
    for (let k = 0; k < 3; k++) {
      data[at + Row.Origin + k] = data[at + Row.Center + k] += data[at + Row.MeanVelocity + k] * dt;
    }
    turn(data, body, simulation);
    if (centerOfMass) {
      frame.setRotation(data, at + Row.Rotation);
      frame.rotate(scratch.copy(centerOfMass).negate()).addTo(data, at + Row.Origin);
    }
    body.follow();
  }
}

function kick({ table: { data }, dt }: Simulation, { at }: RigidBody): void {
  for (let k = 0; k < 3; k++) data[at + Row.Velocity + k] += (data[at + Row.Acceleration + k] * dt) / 2;
  if (data[at + Row.Torque] === 0 && data[at + Row.Torque + 1] === 0 && data[at + Row.Torque + 2] === 0) return;
  scratch.read(data, at + Row.Torque).transform(data, at + Row.InverseInertia);
  scratch.scale(dt / 2).addTo(data, at + Row.Spin);
}

function damp({ table: { data }, dt }: Simulation, { at, damping }: RigidBody): void {
  if (!damping) return;
  if (damping.dt !== dt) damping.setStep(dt);
  for (let k = 0; k < 3; k++) {
    data[at + Row.Velocity + k] *= damping.keptVelocity;
    data[at + Row.Spin + k] *= damping.keptSpin;
  }
}
