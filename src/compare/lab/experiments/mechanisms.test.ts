import { expect, onTestFinished, test } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { createWorld } from '../../../physics/create-world.js';
import { findExperiment } from '../experiments.js';
import { makeSettings } from '../settings.js';
import { exactHeadline, SolverRun } from '../solver-run.js';

const RATE = 240;

// The formulas and the solver share nothing, so each checks the other, away from the default settings.
test.each([
  ['pendulum', { angle: 140, length: 0.5, time: 5 }],
  ['double-pendulum', { angle: 40, time: 5 }],
  ['cradle', { angle: 50, lifted: 3 }],
  ['spring', { period: 1.7, amplitude: 0.6 }],
  ['top', { spin: 20, arm: 0.2 }],
  ['cantilever', { boxes: 3 }],
  ['door', { speed: 30, stop: 110 }],
  ['motor', { speed: 20, torque: 17 }],
  ['struck', { speed: 10, mass: 3 }],
])('in %s our bodies end on the markers, with the exact headline', async (name, values) => {
  const experiment = findExperiment(name);
  const setup = experiment.setup(makeSettings(name, values).values);
  const run = SolverRun.start(await createWorld(), setup, RATE);
  onTestFinished(() => run.world.dispose());
  while (!run.done) run.step();
  setup.markers(run.time).forEach(({ position, rotation }, i) => {
    expect(vec3.distance(run.rig.bodies[i].position, position)).toBeLessThan(0.02);
    expect(quat.angleBetween(run.rig.bodies[i].rotation, rotation)).toBeLessThan(0.1);
  });
  expect(Math.abs(run.headline() - exactHeadline(setup, RATE))).toBeLessThan(experiment.headline.tolerance);
});
