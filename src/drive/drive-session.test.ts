import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { SOLVERS } from '../physics/world.js';
import type { SolverName, World } from '../physics/world.js';
import { builtInTrack } from '../track/built-in.js';
import { autopilot } from './autopilot/autopilot.js';
import type { BoardInput } from '../vehicles/board-input.js';
import { DRIVE_STEP, DriveSession, VEHICLES } from './drive-session.js';
import type { DriveOptions } from './drive-session.js';
import { buildYard } from './test-yard.js';

const loop = builtInTrack('loop');
/** Quick to build, with crates in the way that are struck within two seconds. */
const yard = buildYard([0, 1, 2, 3, 4, 5].map((i) => ({ position: [(i % 3) - 0.5, 0.5 + Math.floor(i / 3), 12] })));

async function open(options: Partial<DriveOptions> = {}) {
  const session = await DriveSession.create({ track: loop, ...options });
  onTestFinished(() => session.dispose());
  return session;
}

/** Drives until `done` or for `seconds`, by default on the autopilot. */
function drive(session: DriveSession, seconds: number, input?: BoardInput, done = () => false) {
  for (let i = 0; i < seconds / DRIVE_STEP && !done(); i++) session.step(input ?? autopilot(session));
}

const motion = (world: World) =>
  world.bodies.flatMap((body) => [...body.position, ...body.rotation, ...body.velocity, ...body.angularVelocity]);

describe.each(SOLVERS)('a drive on %s', (solver) => {
  it('reaches the ceiling of the room within 20 s on the throttle alone', async () => {
    const session = await open({ track: builtInTrack('room'), solver });
    drive(session, 20, { throttle: 1 }, () => session.frame.up[1] < -0.999);
    expect(session.frame.position[1]).toBeCloseTo(session.track.bounds.max[1] - 1, 0);
    expect(session).toMatchObject({ airborne: false, respawns: 0, hullContacts: 0 });
  });

  it.each(VEHICLES)('puts a lost %s back on the route, from where it drives on', async (vehicle) => {
    const session = await open({ solver, vehicle });
    drive(session, 2);
    const { teleports, lapDistance } = session;
    session.body.setPose(vec3.add(session.body.position, [40, 0, 0]));
    drive(session, 10, {}, () => session.respawns > 0);
    expect(session).toMatchObject({ respawns: 1, teleports: teleports + 1, speed: 0, vehicle });
    expect(session.lapDistance).toBeLessThan(lapDistance);
    const { position } = loop.route.at(session.lapDistance);
    expect(vec3.distance(session.frame.position, position)).toBeCloseTo(vehicle === 'ball' ? 0.5 : 1, 3);
    drive(session, 2);
    expect(session).toMatchObject({ respawns: 1, airborne: false });
    expect(session.speed).toBeGreaterThan(8);
  });

  it('counts a hit of the hull on a wall', async () => {
    const session = await open({ solver });
    const position = vec3.addScaled(session.frame.position, session.frame.forward, 10);
    session.world.addBody({ shape: { type: 'box', halfExtents: [5, 5, 1] }, motion: 'static', position });
    drive(session, 1.5, { throttle: 1 });
    expect(session.hullContacts).toBeGreaterThan(0);
  });
});

describe('switching solver', () => {
  it.each(VEHICLES)('keeps every body and the controller of the %s, in motion, both ways', async (vehicle) => {
    const session = await open({ track: yard, vehicle });
    for (const solver of ['havok', 'custom', 'havok'] as const) {
      drive(session, 0.7);
      const [before, { vehicles, stats }] = [motion(session.world), session.save()];
      await session.switchSolver(solver);
      expect(session).toMatchObject({ solver, teleports: 0 });
      expect(session.save()).toMatchObject({ vehicles, stats });
      const after = motion(session.world);
      expect(after).toHaveLength(before.length);
      // Havok keeps single precision.
      expect(Math.max(...after.map((value, i) => Math.abs(value - before[i])))).toBeLessThan(1e-4);
    }
    expect(session.speed).toBeGreaterThan(8);
  });

  it('does not upset a lap, however often', async () => {
    const session = await open();
    for (let i = 0; i < 32; i++) {
      drive(session, 0.25);
      await session.switchSolver(SOLVERS[(i + 1) % 2]);
    }
    expect(session.invertedSeconds).toBeGreaterThan(0.5);
    expect(session).toMatchObject({ hullContacts: 0, respawns: 0, airborne: false });
  });

  it('lets the last of overlapping calls win, makes each world once, and keeps its meshes', async () => {
    const makeWorld = vi.fn<(solver: SolverName) => Promise<World>>((solver) => createWorld({ solver }));
    const session = await open({ track: yard, makeWorld });
    const road = session.world.bodies[0];
    await Promise.all([session.switchSolver('havok'), session.switchSolver('custom')]);
    expect(session.solver).toBe('custom');
    await Promise.all([session.switchSolver('havok'), session.prepareSolver('havok'), session.switchSolver('havok')]);
    expect(session.solver).toBe('havok');
    expect(session.body.removed).toBe(false);
    await session.switchSolver('custom');
    expect(session.world.bodies[0]).toBe(road);
    expect(makeWorld).toHaveBeenCalledTimes(2);
  });

  it('is over when the call returns, once the solver is prepared', async () => {
    const session = await open({ track: yard });
    await session.prepareSolver('havok');
    for (const solver of ['havok', 'custom'] as const) {
      void session.switchSolver(solver);
      expect(session.solver).toBe(solver);
    }
  });

  it('drives on when a solver fails to load, and tries again later', async () => {
    const makeWorld = vi.fn<(solver: SolverName) => Promise<World>>((solver) => createWorld({ solver }));
    const session = await open({ track: yard, makeWorld });
    makeWorld.mockRejectedValueOnce(new Error('no wasm'));
    await expect(session.switchSolver('havok')).rejects.toThrow('no wasm');
    drive(session, 0.5);
    expect(session.solver).toBe('custom');
    await session.switchSolver('havok');
    expect(session.solver).toBe('havok');
  });

  it('disposes of a world that arrives after the session has ended', async () => {
    const late = await createWorld({ solver: 'havok' });
    const session = await open({
      track: yard,
      makeWorld: async (solver) => (solver === 'havok' ? late : createWorld({ solver })),
    });
    const switching = session.switchSolver('havok');
    session.dispose();
    await switching;
    expect(() => late.step(DRIVE_STEP)).toThrow(/disposed/);
    expect(() => session.step()).toThrow(/disposed/);
  });
});

describe('a drive', () => {
  it('keeps its place and speed when the vehicle is swapped', async () => {
    const session = await open();
    drive(session, 1.5);
    for (const [vehicle, drop] of [['ball', 0.5] as const, ['board', -0.5] as const]) {
      const before = session.frame;
      session.switchVehicle();
      expect(session.vehicle).toBe(vehicle);
      expect(session.frame.velocity).toEqual(before.velocity);
      expect(vec3.distance(session.frame.position, vec3.addScaled(before.position, before.up, -drop))).toBeLessThan(
        0.1,
      );
      drive(session, 0.3);
      expect(session.speed).toBeGreaterThan(0.95 * vec3.length(before.velocity));
    }
    expect(session.world.bodies.filter((body) => body.motion === 'dynamic')).toEqual([session.body]);
  });

  it('keeps its tuning through every switch, a respawn and a reset', async () => {
    const session = await open({ track: yard, vehicle: 'ball' });
    session.setTuning({ rideHeight: 1.7 });
    session.switchVehicle();
    await session.switchSolver('havok');
    session.respawn();
    session.reset();
    drive(session, 1, {});
    expect(session.rideHeight).toBeCloseTo(1.7, 1);
    expect(session.respawns).toBe(0);
  });

  it.each(VEHICLES)('with the %s resumes bit for bit from a copy of a saved state', async (vehicle) => {
    const [first, second] = [await open({ track: yard, vehicle }), await open({ track: yard })];
    drive(first, 2);
    const saved = structuredClone(first.save());
    const carryOn = (session: DriveSession) =>
      Array.from({ length: 240 }, (_, i) => {
        if (i === 100) session.switchVehicle();
        if (i === 200) session.respawn();
        session.step({ ...autopilot(session), steer: 0.4 });
        return [session.world.stateHash(), session.frame, session.rideHeight, session.stats];
      });
    const expected = carryOn(first);
    for (const session of [first, second]) {
      session.goTo(saved);
      expect(carryOn(session)).toEqual(expected);
    }
  });

  it('gives no lap for a small circle in the middle of open ground', async () => {
    const park = builtInTrack('park');
    const session = await open({ track: park });
    const stations = Array.from({ length: 40 }, (_, i) => park.route.at((i * park.route.length) / 40).position);
    const middle = vec3.scale(stations.reduce(vec3.add), 1 / stations.length);
    let furthest = 0;
    const faults = new Set();
    for (const station of [...stations, ...stations, ...stations]) {
      const [x, , z] = vec3.lerp(middle, station, 0.4);
      const ground = session.world.raycast([x, 100, z], [0, -1, 0], 200, { ignore: session.body })!;
      session.body.setPose(vec3.add(ground.point, vec3.Y), [0, 0, 0, 1]);
      drive(session, 0.05, {});
      furthest = Math.max(furthest, session.lapDistance);
      faults.add(session.stats.lap.fault);
    }
    expect(furthest).toBeGreaterThan(0.9 * park.route.length);
    expect([session.laps, faults.has('off-route')]).toEqual([0, true]);
  });

  it('runs after a reset as it did the first time', async () => {
    const session = await open({ track: yard });
    drive(session, 2);
    const expected = session.world.stateHash();
    expect(session.world.bodies.filter((body) => vec3.length(body.velocity) > 1).length).toBeGreaterThan(2);
    session.reset();
    drive(session, 2);
    expect(session.world.stateHash()).toBe(expected);
  });

  it('changes track on the solver in use, and leaves nothing of the old one on either', async () => {
    const [session, fresh] = [await open({ track: yard }), await open()];
    drive(session, 0.5);
    await session.switchSolver('havok');
    session.setTrack(loop);
    expect(session).toMatchObject({ solver: 'havok', time: 0, speed: 0 });
    const names = ({ world }: DriveSession) => world.bodies.map((body) => body.name);
    expect(names(session)).toEqual(names(fresh));
    await session.switchSolver('custom');
    expect(names(session)).toEqual(names(fresh));
    for (const each of [session, fresh]) drive(each, 1);
    expect(vec3.distance(session.frame.position, fresh.frame.position)).toBeLessThan(1e-3);
  });

  it('refuses bad input by name, and is unchanged', async () => {
    const session = await open();
    const before = session.save();
    expect(() => session.step({ steer: NaN })).toThrow(/steer/);
    expect(() => session.setTuning({ grip: -1 })).toThrow(/grip/);
    expect(() => session.setTrack({ ...yard, props: [{ shape: { type: 'sphere', radius: 0 } }] })).toThrow(/radius/);
    await expect(session.switchSolver(JSON.parse('"bullet"'))).rejects.toThrow(/custom.*havok/);
    expect(session.save()).toEqual(before);
  });
});
