import { describe, expect, it } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { SOLVERS } from '../physics/world.js';
import { builtInTrack } from './built-in.js';
import { addTrack } from './track-bodies.js';

describe.each(SOLVERS)('addTrack on %s', (solver) => {
  it('adds a floor to stand on, and the props in order', async () => {
    const track = builtInTrack('room');
    const world = await createWorld({ solver });
    const { surfaces, props } = addTrack(world, track);
    const hit = world.raycast(vec3.add(track.start.position, [0.1, 2, 0]), [0, -1, 0], 5);
    expect(hit?.body).toBe(surfaces[0]);
    expect(hit?.distance).toBeCloseTo(2, 2);
    expect(props.map((body) => body.name)).toEqual(track.props.map((prop) => prop.name));
    world.dispose();
  });

  it.each([
    [35, true],
    [15, false],
  ])('a free ball rolling at %d m/s gets round the loop: %s', async (speed, getsRound) => {
    const track = builtInTrack('loop');
    const world = await createWorld({ solver });
    addTrack(world, track);
    const ball = world.addBody({
      shape: { type: 'sphere', radius: 0.5 },
      friction: 1,
      position: vec3.add(track.route.at(100).position, [0, 0.5, 0]),
      velocity: [0, 0, speed],
      angularVelocity: [speed / 0.5, 0, 0],
    });
    let distance = 100;
    let inverted = false;
    for (let step = 0; step < 8 * 120 && distance < 300; step++) {
      world.step(1 / 120);
      distance = track.route.locate(ball.position, distance);
      const station = track.route.at(distance);
      expect(vec3.distance(ball.position, station.position)).toBeLessThan(station.halfWidth);
      inverted ||= station.up[1] < -0.95;
    }
    expect([inverted, distance >= 300]).toEqual([getsRound, getsRound]);
    world.dispose();
  });
});
