import { describe, expect, it, onTestFinished } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import { writeTrackFile } from '../../track/track-file.js';
import { createHoverBoard } from '../../vehicles/board/hover-board.js';
import { buildYard } from '../test-yard.js';
import { createAutopilot, createTrack } from './world-track.js';

const DT = 1 / 60;
const RADIUS = 40;
/** As a curve gives them: close together, and ending where they began. */
const ring = Array.from({ length: 401 }, (_, i): vec3.Vec3 => {
  const angle = (2 * Math.PI * i) / 400;
  return [RADIUS * Math.cos(angle), 0, RADIUS * Math.sin(angle)];
});

async function open(solver: any = 'custom') {
  const world = await createWorld({ solver });
  onTestFinished(() => world.dispose());
  return world;
}

describe('a track in a world', () => {
  it.each(SOLVERS)(
    'holds a race on a spline at 60 Hz on %s, which the faster rival wins from behind',
    async (solver) => {
      const world = await open(solver);
      const track = createTrack(world, { points: ring, width: 14 }, { laps: 2 });
      expect(track.route.length).toBeCloseTo(2 * Math.PI * RADIUS, 0);
      const boards = [0, 1].map((slot) => createHoverBoard(world, track.grid(slot)));
      const pilots = [createAutopilot(boards[0], track.route, { speed: 30 }), createAutopilot(boards[1], track.route)];
      const [slow, fast] = [track.add(boards[0], 'slow'), track.add(boards[1], 'fast')];
      expect(track.standings.map(({ name }) => name)).toEqual(['slow', 'fast']);
      while (slow.finishTime === null && track.time < 30) {
        boards.forEach((board, i) => board.update(pilots[i].input(), DT));
        world.step(DT);
        track.update(DT);
      }
      expect(track.standings.map(({ name, place }) => `${place} ${name}`)).toEqual(['1 fast', '2 slow']);
      expect(slow.gap).toBeCloseTo(slow.finishTime! - fast.finishTime!, 9);
      // It takes the inside of the ring, and keeps about 2 m from the edge.
      expect(slow.lapTimes[1]).toBeGreaterThan((2 * Math.PI * (RADIUS - 6)) / 30);
      expect(slow.lapTimes[1]).toBeLessThan((2 * Math.PI * RADIUS) / 30);
      expect(boards.map(({ respawns }) => respawns)).toEqual([0, 0]);
      track.restart();
      expect([track.time, slow.laps, slow.place]).toEqual([0, 0, 1]);
      expect(vec3.distance(boards[1].body.position, track.grid(1).position)).toBeLessThan(1e-4);
    },
  );

  it('lets a pilot follow bare points over the user’s own floor, with no track', async () => {
    const world = await open();
    world.addBody({ shape: { type: 'box', halfExtents: [99, 1, 99] }, motion: 'static', position: [0, -1, 0] });
    const board = createHoverBoard(world, { position: [-RADIUS, 1, 0] });
    const pilot = createAutopilot(board, ring, { speed: 20 });
    for (let i = 0; i < 360; i++) {
      board.update(pilot.input(), DT);
      world.step(DT);
    }
    expect(board.speed).toBeCloseTo(20, 0);
    expect(Math.abs(vec3.length(board.body.position) - RADIUS)).toBeLessThan(6);
    expect(world.bodies).toHaveLength(2);
  });

  it('warns of the wrong way, and puts a board that falls back on the route', async () => {
    const world = await open();
    const track = createTrack(world, { points: ring });
    const board = createHoverBoard(world, { position: [RADIUS, 1, 0], rotation: [0, 1, 0, 0] });
    const racer = track.add(board);
    expect(racer.wrongWay).toBe(true);
    for (let i = 0; i < 600 && board.respawns === 0; i++) {
      board.update({ throttle: 1 }, DT);
      world.step(DT);
      track.update(DT);
    }
    expect(vec3.distance(board.body.position, track.route.at(racer.distance).position)).toBeCloseTo(1, 1);
    expect([board.respawns, racer.wrongWay, racer.laps]).toEqual([1, false, 0]);
    world.removeBody(board.body);
    expect(track.standings).toEqual([]);
  });

  it('reads a file as text or parsed, and leaves nothing behind, even when it refuses', async () => {
    const world = await open();
    const file = buildYard([{ position: [0, 1, 9] }]).file!;
    for (const source of [file, writeTrackFile(file)]) createTrack(world, source).dispose();
    expect(() => createTrack(world, 'nowhere')).toThrow(/track must be.*loop/);
    expect(() => createTrack(world, { points: ring.slice(0, 3) })).toThrow(/points must hold three/);
    expect(() => createTrack(world, { points: [...ring, [0, NaN, 0]] })).toThrow(/points\[401\]/);
    expect(() => createTrack(world, { points: ring }, { laps: 0 })).toThrow(/laps/);
    expect(() => createAutopilot({} as any, ring)).toThrow(/board must be/);
    expect(world.bodies).toEqual([]);
  });
});
