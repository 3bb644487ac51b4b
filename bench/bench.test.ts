import { describe, expect, it } from 'vitest';
import { crash } from '../src/compare/stress-scenes/impacts.js';
import { level } from '../src/compare/stress-scenes/level.js';
import { net, ragdolls } from '../src/compare/stress-scenes/linkages.js';
import { ballPile, boxPile, hullsOnTerrain } from '../src/compare/stress-scenes/piles.js';
import { box, GRAVITY, STEP } from '../src/compare/stress-scenes/scene.js';
import { pyramids } from '../src/compare/stress-scenes/structures.js';
import * as quat from '../src/core/math/quat.js';
import * as vec3 from '../src/core/math/vec3.js';
import { advance } from './engines/engine.js';
import { ENGINE_NAMES, ENGINES } from './engines/engines.js';
import { allocatedBytes } from './heap.js';
import { formatGroup, rowResult } from './report.js';
import { flight, incline, rebound, tumble, wall, WALL_SPEEDS } from './scenes/experiments.js';
import { castByBruteForce, checkRays, checkRoll, groundProbes, sightLines } from './scenes/level-checks.js';
import { RUN_STEPS } from './scenes/runs.js';
import { checkCrash, checkJoined, checkPile, checkStanding } from './scenes/soundness.js';
import { ratiosTo, timeInTurn } from './timing.js';
import { casting } from './trials.js';

async function run(name, scene, steps) {
  const simulation = await ENGINES[name](scene);
  advance(simulation, steps);
  const states = simulation.states();
  simulation.dispose();
  return states;
}

/** Havok, with the scene changed behind the experiment's back. */
const tampered = (changes) => (scene) => ENGINES.havok({ ...scene, ...changes });

describe.each(ENGINE_NAMES)('the adapter for %s', (name) => {
  it('rolls an undamped solid ball down an incline', async () => {
    expect((await incline(ENGINES[name])).value).toBeLessThan(1);
  });

  it('rests hulls on a mesh', async () => {
    const scene = hullsOnTerrain(4);
    expect(checkPile(scene, await run(name, scene, RUN_STEPS)).fault).toBeUndefined();
  });

  it('casts rays as brute force does', async () => {
    const scene = level(100);
    const trial = await casting(scene, [...groundProbes(scene, 100), ...sightLines(scene, 100)])(ENGINES[name]);
    trial.run();
    expect(trial.finish().fault).toBeUndefined();
  });
});

describe('the check of a pile', () => {
  it.each([ballPile, boxPile])('accepts heap %#, and not one that sank, burst, leaked or never fell', async (pile) => {
    const scene = pile(250);
    const states = await run('havok', scene, RUN_STEPS);
    const faultWith = (change) =>
      checkPile(
        scene,
        states.map((state, i) => ({ ...state, ...change(state, i) })),
      ).fault;
    expect(faultWith(() => ({}))).toBeUndefined();
    expect(faultWith(({ position: [x, y, z] }) => ({ position: [x, 0.8 * y, z] }))).toMatch('sank');
    expect(faultWith((_, i) => (i === 0 ? { position: states[1].position } : {}))).toMatch('sank');
    expect(faultWith(() => ({ velocity: [0, 3, 0] }))).toMatch('did not settle');
    expect(faultWith((_, i) => (i === 0 ? { position: [0, -1, 0] } : {}))).toBe('1 escaped');
    expect(faultWith((_, i) => (i === 0 ? { position: [NaN, 1, 0] } : {}))).toBe('1 escaped');
    expect(faultWith((_, i) => scene.dynamics[i])).toMatch(/did not settle.*overlap 0.0 mm/);
  });
});

describe('the other checks', () => {
  it('refuse a structure that fell, and a crash whose boxes passed through one another', async () => {
    const [pyramid, cloud] = [pyramids(5, 1), crash(64)];
    expect(checkStanding(pyramid, await run('havok', pyramid, 60)).fault).toBeUndefined();
    expect(checkStanding(pyramid, await run('havok', { ...pyramid, statics: [] }, 60)).fault).toMatch('fell');
    const states = await run('ours', cloud, 180);
    expect(checkCrash(cloud, states).fault).toBeUndefined();
    const unchecked = states.map((state, i) => ({ ...state, velocity: cloud.dynamics[i].velocity }));
    expect(checkCrash(cloud, unchecked).fault).toMatch('energy left');
  });

  it.each([
    ['havok', ragdolls(4)],
    ['havok', net(4, 'edge')],
    ['rapier', net(4, 'edge')],
  ])('find that the adapter for %s builds joints', async (name, scene) => {
    expect(checkJoined(scene, await run(name, scene, 120)).fault).toBeUndefined();
    expect(checkJoined(scene, await run(name, { ...scene, joints: [] }, 120)).fault).toBeDefined();
  });
});

describe('the checks in a level', () => {
  it('accepts a ball that rolled, and not one that slid, stayed or fell', async () => {
    const scene = level(100);
    const [state] = await run('havok', scene, 60);
    expect(checkRoll(state, 60)).toEqual({ note: 'rolled 3.0 of 3.0 m' });
    expect(checkRoll({ ...state, angularVelocity: vec3.ZERO }, 60).fault).toMatch('slips');
    expect(checkRoll({ ...state, position: scene.dynamics[0].position }, 60).fault).toMatch('rolled 0.0');
    expect(checkRoll({ ...state, position: vec3.sub(state.position, vec3.Y) }, 60).fault).toMatch('left the floor');
  });

  it('finds the edge of a turned box by brute force', () => {
    const statics = [box([1, 1, 1], [9, 0, 0]), box([1, 1, 1], [5, 0, 0], quat.fromAxisAngle(vec3.Y, Math.PI / 4))];
    const cast = (direction) =>
      castByBruteForce({ statics }, { origin: [0, 0.5, 0], direction: vec3.normalize(direction) });
    expect(cast([1, 1e-9, 1e-9])).toBeCloseTo(5 - Math.SQRT2, 6);
    expect(cast([-1, 1e-9, 1e-9])).toBe(Infinity);
  });

  it('refuses rays that miss, invent a hit or are off', () => {
    expect(checkRays([2, Infinity], [2, Infinity]).fault).toBeUndefined();
    for (const found of [
      [Infinity, Infinity],
      [2, 7],
      [2.05, Infinity],
    ]) {
      expect(checkRays(found, [2, Infinity]).fault).toMatch('1 of 2');
    }
  });
});

describe('the experiments', () => {
  it("finds the error g t h / 2 of Jolt's first-order integrator", async () => {
    expect((await flight(ENGINES.jolt)).value).toBeCloseTo((1000 * GRAVITY * 1.5 * STEP) / 2, 1);
  });

  it('notices a ball that slides, a dead bounce, a missing wall and a missing gyroscopic torque', async () => {
    expect((await incline(tampered({ friction: 0 }))).value).toBeCloseTo(40, -1);
    expect((await rebound(tampered({ restitution: 0 }))).value).toBeGreaterThan(99);
    expect((await wall(tampered({ statics: [] }))).value).toBe(WALL_SPEEDS.length);
    expect((await tumble(ENGINES.havok)).value).toBeGreaterThan(5);
  });
});

describe('measuring and reporting', () => {
  it('takes turns, and keeps a fault from any round', async () => {
    const order = [];
    const timings = await timeInTurn(['a', 'b'], 3, (name) => ({
      run: () => order.push(name),
      finish: () => (order.length === 25 ? { fault: 'burst' } : {}),
    }));
    expect(order.join('')).toBe(`${'a'.repeat(12)}${'b'.repeat(12)}abbaab`);
    expect(timings.a.samples).toHaveLength(3);
    expect([timings.a.fault, timings.b.fault]).toEqual(['burst', undefined]);
  });

  it('counts the slowest call of a run that is timed in parts', async () => {
    let calls = 0;
    const spin = (milliseconds) => {
      const start = process.cpuUsage();
      const spent = ({ user, system }) => (user + system) / 1000;
      while (spent(process.cpuUsage(start)) < milliseconds);
    };
    const trial = { run: () => spin(calls++ % 5 === 2 ? 100 : 50), slowestOf: 5, finish: () => ({}) };
    const [seconds] = (await timeInTurn(['a'], 1, () => trial)).a.samples;
    expect(seconds).toBeGreaterThanOrEqual(0.1);
    expect(seconds).toBeLessThan(0.3);
  });

  it('is not moved by a slow spell or one outlier, and voids a ratio to a void baseline', () => {
    const ours = { samples: [2, 6, 50] };
    expect(ratiosTo('peer', { ours, peer: { samples: [1, 3, 1] } }).ours).toEqual({ value: 2, seconds: 6 });
    expect(ratiosTo('peer', { ours, peer: { samples: [1, 3, 1], fault: 'sank' } }).ours.fault).toMatch('baseline');
  });

  it('counts allocated bytes, also those already collected', () => {
    let kept = [];
    const bytes = allocatedBytes(() => {
      for (let i = 0; i < 10_000; i++) kept = new Array(1000).fill(i);
    });
    expect(bytes / (10_000 * 8 * kept.length)).toBeCloseTo(1, 1);
  });

  it('meets a target only with a figure that counts', () => {
    const row = { name: 'pile', label: 'A pile', unit: '', target: 1 };
    const rows = [{ value: 0.5 }, { value: 1.5 }, { value: 0.5, fault: 'sank' }].map((ours) =>
      rowResult(row, { ours }),
    );
    expect(rows.map(({ met }) => met)).toEqual([true, false, false]);
    expect(formatGroup({ name: 'speed', title: 'Time', rows })).toMatch(/0\.5 \(void\)[^]*pile, ours: sank/);
  });
});
