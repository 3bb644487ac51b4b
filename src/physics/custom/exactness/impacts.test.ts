import { describe, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, boxCorners, G, WEIGHTLESS } from '../../conformance/fixtures.js';
import {
  addBall,
  addGround,
  centerOf,
  DT,
  energy,
  expectWithin,
  grid,
  GROUNDS,
  heading,
  kineticEnergy,
  mostGained,
  KINDS,
  randomShape,
  run,
  spinMomentum,
} from './rig.js';

describe.each(GROUNDS)('against a %s', (ground) => {
  it('a ball rebounds to e² h', () =>
    expectWithin(20, { height: 1e-6 }, (world, random) => {
      const [radius, height, restitution] = [random.range(0.02, 1), random.range(0.2, 20), random.range(0.2, 1)];
      addGround(world, ground);
      const velocity = vec3.scale(heading(random), random.range(0, 20));
      const ball = addBall(world, radius, { restitution, velocity, position: [0, radius + height, 0] });
      while (ball.velocity[1] <= 0 && world.time < 3) world.step(DT);
      const top = ball.position[1] - radius + (ball.velocity[1] * ball.velocity[1]) / (2 * G);
      return { height: top / (restitution * restitution * height) - 1 };
    }));

  it('nothing passes a 2 cm wall at up to 1,000 m/s', () =>
    expectWithin(60, { through: 0 }, (world, random, seed) => {
      const rotation = random.rotation();
      const walls = {
        box: box(400, 0.01, 400),
        hull: { type: 'hull', points: boxCorners(400, 0.01, 400) },
        mesh: grid(4, 200),
      };
      world.addBody({ shape: walls[ground], motion: 'static', rotation });
      const [size, speed] = [random.range(0.005, 0.2), seed % 2 ? 1000 : random.range(5, 1000)];
      const body = world.addBody({
        shape: seed % 3 ? { type: 'sphere', radius: size } : box(size),
        position: quat.rotate(rotation, [0, random.range(0.4, 20), 0]),
        rotation: random.rotation(),
        velocity: quat.rotate(rotation, vec3.scale(vec3.normalize(vec3.add(random.inCube(1), [0, -1.2, 0])), speed)),
        restitution: random.pick([0, 0.5, 1]),
      });
      let through = 0;
      run(world, 0.25, () => (through += Number(quat.unrotate(rotation, body.position)[1] < 0)));
      return { through };
    }));

  it('a resting ball that is knocked downward rebounds with e² of the energy', () =>
    expectWithin(4, { energy: 1e-6 }, (world, random) => {
      const speed = random.range(1, 10);
      addGround(world, ground);
      const ball = addBall(world, 0.3, { restitution: 0.8 });
      run(world, random.pick([0.2, 1]));
      ball.setVelocity([0, -speed, 0]);
      run(world, 0.05);
      return { energy: (energy(ball) - 0.3 * G) / (0.32 * speed * speed) - 1 };
    }));

  it('a whirling body that does not bounce never gains energy', () =>
    expectWithin(5, { gain: 2e-3 }, (world, random, seed) => {
      addGround(world, ground);
      const body = world.addBody({
        shape: seed % 2 ? box(0.03, 0.05, 1) : randomShape(random, KINDS[seed % KINDS.length]),
        position: [0, 1.5, 0],
        rotation: random.rotation(),
        angularVelocity: random.inCube(30),
        friction: seed % 4 > 1 ? 0 : 0.8,
      });
      return { gain: mostGained(world, [body], 4) };
    }));

  it.each(KINDS)('an elastic %s never gains energy', (kind) =>
    expectWithin(4, { gain: 1e-3 }, (world, random, seed) => {
      addGround(world, ground);
      const body = world.addBody({
        shape: randomShape(random, kind),
        position: [0, random.range(1, 3), 0],
        rotation: seed % 4 === 3 ? quat.IDENTITY : random.rotation(),
        restitution: 1,
        friction: seed % 2 ? 0.6 : 0,
      });
      return { gain: mostGained(world, [body], 5) };
    }),
  );
});

describe('in a collision', () => {
  it('two smooth balls part as Newton says, head on or glancing', () =>
    expectWithin(40, { velocity: 5e-4, metres: 5e-3 }, (world, random, seed) => {
      world.setGravity(seed % 2 ? WEIGHTLESS : [0, -G, 0]);
      const [r1, r2, mass, speed] = [
        random.range(0.03, 1),
        random.range(0.03, 1),
        random.range(0.1, 10),
        random.range(1, 60),
      ];
      const [restitution, angle, when] = [
        random.range(0.1, 1),
        seed % 4 ? random.range(0, 1.4) : 0,
        random.range(0.05, 0.3),
      ];
      const turn = random.rotation();
      const [path, normal] = [quat.rotate(turn, vec3.X), quat.rotate(turn, [Math.cos(angle), Math.sin(angle), 0])];
      const position = vec3.addScaled(vec3.scale(normal, -r1 - r2), path, -speed * when);
      addBall(world, r1, { position, velocity: vec3.scale(path, speed), restitution, friction: 0 });
      const struck = addBall(world, r2, { position: vec3.ZERO, mass });
      run(world, 0.5);
      const exact = vec3.scale(normal, ((1 + restitution) * speed * Math.cos(angle)) / (1 + mass));
      return {
        velocity: vec3.distance(struck.velocity, vec3.addScaled(exact, world.gravity, 0.5)) / speed,
        metres: vec3.distance(struck.position, vec3.addScaled(vec3.scale(exact, 0.5 - when), world.gravity, 0.125)),
      };
    }));

  it('a row of touching balls passes the blow to the last, as in Newton’s cradle', () =>
    expectWithin(6, { last: 1e-3 }, (world, random, seed) => {
      world.setGravity(WEIGHTLESS);
      const speed = random.range(0.5, 10);
      addBall(world, 0.25, { position: [-1, 0, 0], velocity: [speed, 0, 0], restitution: 1 });
      const row = [0, 1, 2, 3].map((i) =>
        addBall(world, 0.25, { position: [i * (seed % 2 ? 0.5 : 0.502), 0, 0], restitution: 1 }),
      );
      run(world, 1.5);
      return { last: row[3].velocity[0] / speed - 1 };
    }));

  it.each(KINDS)('a %s and any other shape keep their momentum, and gain no energy', (kind) =>
    expectWithin(25, { linear: 1e-12, angular: 5e-3, gain: 1e-3 }, (world, random, seed) => {
      world.setGravity(WEIGHTLESS);
      const [speed, path] = [random.range(1, 10), quat.rotate(random.rotation(), vec3.X)];
      const bodies = [kind, KINDS[seed % KINDS.length]].map((shape, i) =>
        world.addBody({
          shape: randomShape(random, shape),
          mass: random.range(1, 5),
          position: vec3.addScaled(random.inCube(0.1), path, i ? 1 : -1),
          rotation: random.rotation(),
          velocity: vec3.scale(path, i ? -speed : speed),
          angularVelocity: random.inCube(4),
          restitution: random.pick([0, 0, 0.5, 1]),
          friction: random.pick([0, 0.5, 1]),
        }),
      );
      const sum = (of) => vec3.add(of(bodies[0]), of(bodies[1]));
      const linear = () => sum((body) => vec3.scale(body.velocity, body.mass));
      const angular = () =>
        sum((body) => vec3.addScaled(spinMomentum(body), vec3.cross(centerOf(body), body.velocity), body.mass));
      const kinetic = () => kineticEnergy(bodies[0]) + kineticEnergy(bodies[1]);
      const before = { linear: linear(), angular: angular(), kinetic: kinetic() };
      run(world, 1.2);
      // Angular momentum is measured against the momentum at stake, on a lever of the bodies' size.
      const stake = (bodies[0].mass + bodies[1].mass) * speed;
      return {
        linear: vec3.distance(linear(), before.linear) / stake,
        angular: vec3.distance(angular(), before.angular) / (stake * 0.5),
        gain: Math.max(0, kinetic() / before.kinetic - 1),
      };
    }),
  );
});
