import { expect, test } from 'vitest';
import { ball, SceneBuilder } from '../../compare/scene/built-in/scene-builder.js';
import { PoseLog, RECORD } from './pose-log.js';
import { Timeline } from './timeline.js';
import { TwinRun } from './twin-run.js';

async function timelineOf(options = {}) {
  const builder = new SceneBuilder();
  builder.floor();
  builder.add('Ball', [0, 2, 0], [ball(0.5, '#ffffff')], options);
  const build = () => TwinRun.create(builder.finish(), 60, undefined);
  return new Timeline(await build(), build);
}

const hold = { body: 1, anchor: [0, 0.5, 0], target: [3, 4, 0] } as const;

test('to act in the past, the run is brought back to the very state that it had, drags and board included', async () => {
  const timeline = await timelineOf();
  const ride = { start: { position: [5, 1, 0], rotation: [0, 0, 0, 1] }, controls: { throttle: 1 } } as const;
  const hashes = Array.from({ length: 90 }, (_, step) => {
    timeline.advance(step > 10 && step < 30 ? { hold } : step > 40 ? { ride } : {});
    return timeline.run.sides[0].world.stateHash();
  });
  timeline.position = 60;
  await timeline.branch();
  timeline.catchUp(() => true);
  expect(timeline.run.sides[0].world.stateHash()).toBe(hashes[59]);
  expect(timeline.log.end).toBe(60);
});

test('a body that cannot turn can still be dragged', async () => {
  const timeline = await timelineOf({ inertia: [0, 0, 0] });
  for (let step = 0; step < 120; step++) timeline.advance({ hold });
  expect(timeline.run.sides[0].bodies[1].position).toEqual([3, 3.5, 0].map((value) => expect.closeTo(value, 1)));
});

test('a log that outgrows its memory still spans the whole run, with the last steps exact', () => {
  const log = new PoseLog(20 * 4 * RECORD.size);
  for (let step = 0; step <= 1001; step++) {
    const readPose = (out: Float32Array) => out.set([step, step * step, 0, 0, 0, 0, 1]);
    log.push(step, [{ sleeping: true, readPose } as any]);
  }
  const at = (step: number) => log.read(step, new Float32Array(RECORD.size));
  for (const step of [0, 77.5, 500, 1000.25]) expect(at(step)[0]).toBeCloseTo(step, 3);
  expect([at(1000)[1], at(1001)[1]]).toEqual([1000 ** 2, 1001 ** 2]);
  // Twenty frames cannot hold every step, so a parabola comes back as chords, at most 128 steps long.
  expect(at(77)[1] - 77 ** 2).toBeGreaterThan(0);
  expect(at(77)[1] - 77 ** 2).toBeLessThanOrEqual(64 ** 2);
});
