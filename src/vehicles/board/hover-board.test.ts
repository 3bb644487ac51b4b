import { afterEach, describe, expect, it, vi } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../../physics/world.js';
import { createHoverBoard } from './hover-board.js';
import { bendRoad } from './test-meshes.js';
import { disposeRigs, DT, FLOOR, Rig, UPSIDE_DOWN } from './test-rig.js';
import { TUNING_PRESETS } from './tuning-presets.js';
import { TUNING_RANGES } from './tuning-ranges.js';
import { checkTuning, DEFAULT_TUNING, TUNING_KEYS } from './tuning.js';

const LOOP = bendRoad({ radius: 15, side: 'inside', angle: Math.PI, facet: 0.5 });
const intoLoop = (solver) =>
  Rig.create(solver, [{ shape: LOOP.shape, motion: 'static' }], { position: [0, 1, -5], velocity: [0, 0, 60] });

afterEach(disposeRigs);

describe.each(SOLVERS)('a board on %s', (solver) => {
  it('reports its four rays, whose forces add up to m v² / r in a loop', async () => {
    const rig = await intoLoop(solver);
    rig.run(0.3, { throttle: 1 });
    let total = 0;
    for (let i = 0; i < 30; i++) {
      rig.step({ throttle: 1 }, DT);
      total += vec3.length(rig.board.rays.map((ray) => ray.force).reduce(vec3.add));
    }
    expect(total / 30 / ((rig.board.body.mass * 60 * 60) / 14)).toBeCloseTo(1, 1);
    expect(rig.board.rays.map((ray) => ray.name)).toEqual(['front', 'rear', 'left', 'right']);
    for (const { origin, direction, hit } of rig.board.rays) {
      expect(vec3.distance(vec3.addScaled(origin, direction, hit.distance), hit.point)).toBeLessThan(1e-3);
      expect(Math.abs(LOOP.heightOf(hit.point))).toBeLessThan(0.01);
    }
  });

  it('moves its body by impulses alone', async () => {
    const rig = await intoLoop(solver);
    const spies = ['setPose', 'setVelocity', 'setAngularVelocity'].map((name) => vi.spyOn(rig.board.body, name));
    expect(rig.run(1, { throttle: 1 }).at(-1).up[1]).toBeLessThan(-0.99);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  it('changes solver in the middle of a loop without a bump', async () => {
    const rig = await intoLoop(solver);
    rig.run(0.4, { throttle: 1 });
    const world = await createWorld({ solver: SOLVERS.find((other) => other !== solver) });
    world.restore(rig.world.snapshot());
    const board = createHoverBoard(world, { body: world.getBody(rig.board.body.id) });
    board.load(structuredClone(rig.board.save()));
    for (const { position } of rig.run(0.6, { throttle: 1 })) {
      board.update({ throttle: 1 }, DT);
      world.step(DT);
      expect(vec3.distance(board.body.position, position)).toBeLessThan(0.05);
    }
    world.dispose();
  });

  it('takes hold afresh when its owner moves it', async () => {
    const rig = await Rig.create(solver, [FLOOR], { velocity: [0, 0, 30] });
    rig.run(0.1, { throttle: 0.5 });
    rig.board.body.setPose([0, -3, 0], UPSIDE_DOWN);
    const samples = rig.run(0.3, { throttle: 0.5 });
    expect(samples.every((sample) => sample.attached)).toBe(true);
    expect(samples.at(-1).velocity[2]).toBeCloseTo(30, 1);
  });

  it('respawns where it is told, and moves to a new ride height', async () => {
    const rig = await Rig.create(solver, [FLOOR], { velocity: [0, 0, 30] });
    rig.board.respawn([5, -3, 5], UPSIDE_DOWN);
    rig.board.setTuning({ rideHeight: 2 });
    expect(vec3.distance(rig.run(1).at(-1).position, [5, -4, 5])).toBeLessThan(0.01);
    expect(rig.board.respawns).toBe(1);
  });
});

it('rewinds bit for bit through a loop, a fall and a respawn, with its memory kept as JSON', async () => {
  const rig = await intoLoop('custom');
  const input = { throttle: 1, steer: 0.03 };
  const marks = Array.from({ length: 12 }, () => {
    const mark = { world: rig.world.snapshot(), board: JSON.stringify(rig.board.save()) };
    rig.run(0.5, input);
    return { ...mark, hash: rig.world.stateHash() };
  });
  expect(rig.board.respawns).toBeGreaterThan(0);
  for (const mark of marks) {
    rig.world.restore(mark.world);
    rig.board.load(JSON.parse(mark.board));
    rig.run(0.5, input);
    expect(rig.world.stateHash()).toBe(mark.hash);
  }
});

it.each([
  ['throttle', (board) => board.update({ throttle: NaN }, DT)],
  ['steer', (board) => board.update({ throttle: 1, steer: Infinity }, DT)],
  ['boost', (board) => board.update({ boost: 'yes' }, DT)],
  ['stear', (board) => board.update({ stear: 1 }, DT)],
  ['dt', (board) => board.update({ throttle: 1 }, 0)],
  ['grip', (board) => board.setTuning({ topSpeed: 5, grip: -1 })],
  ['position', (board) => board.respawn([0, NaN, 0])],
  ['memory.airTime', (board) => board.load({ ...board.save(), airTime: NaN })],
  ['world', (_, world) => createHoverBoard(Promise.resolve(world))],
  ['rideHeight', (_, world) => createHoverBoard(world, { rideHeight: 0 })],
  ['topSpeed', (_, world) => createHoverBoard(world, { topSpeed: NaN })],
  ['velocity', (_, world) => createHoverBoard(world, { velocity: [0, 0] })],
  ['body.motion', (_, world) => createHoverBoard(world, { body: world.bodies[0] })],
  ['position', (board, world) => createHoverBoard(world, { body: board.body, position: [0, 1, 0] })],
])('refuses a bad %s by name, and changes nothing', async (field, call) => {
  const { board, world } = await Rig.create('custom', [FLOOR]);
  const before = structuredClone([board.save(), world.stateHash(), world.bodies.length]);
  expect(() => call(board, world)).toThrow(InputError);
  expect(() => call(board, world)).toThrow(field);
  expect([board.save(), world.stateHash(), world.bodies.length]).toEqual(before);
});

it('accepts both ends of every slider, and keeps every preset between them', () => {
  for (const key of TUNING_KEYS) {
    const { min, max } = TUNING_RANGES[key];
    for (const end of [min, max]) expect(checkTuning({ [key]: end }, DEFAULT_TUNING)[key]).toBe(end);
    for (const { tuning } of Object.values(TUNING_PRESETS)) {
      expect(tuning[key]).toBeGreaterThanOrEqual(min);
      expect(tuning[key]).toBeLessThanOrEqual(max);
    }
  }
});
