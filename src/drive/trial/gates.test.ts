import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DRIVE_STEP } from '../drive-step.js';
import * as vec3 from '../../core/math/vec3.js';
import { buildTrack } from '../../track/build-track.js';
import { checkTrackFile } from '../../track/track-file.js';
import { gateAt } from '../../track/checkpoints.js';
import { routeThrough } from '../../track/route.js';
import { judgeStep, NO_PROGRESS, progressAt } from './gates.js';

const RADIUS = 100;
const route = routeThrough(
  Array.from({ length: 1200 }, (_, i) => ({
    position: [RADIUS * Math.cos((i * Math.PI) / 600), 0, RADIUS * Math.sin((i * Math.PI) / 600)] as const,
    up: vec3.Y,
    halfWidth: 6,
    gap: false,
  })),
);
const circuit = {
  route,
  surfaces: [],
  file: null,
  checkpoints: [150, 300, 300.1].map((distance) => gateAt(route, distance)),
};

type Place = { at: number; aside?: number; teleports?: number };

function span(from: number, to: number, more = {}, stride = 0.5): Place[] {
  const count = Math.ceil(Math.abs(to - from) / stride);
  return Array.from({ length: count + 1 }, (_, i) => ({ at: from + Math.sign(to - from) * i * stride, ...more }));
}

function judge(...spans: Place[][]) {
  const seen = spans.flat().map(({ at, aside = 0, teleports = 0 }) => ({
    position: vec3.scale(route.at(at).position, 1 + aside / RADIUS),
    lapDistance: at % route.length,
    teleports,
  }));
  return seen.slice(1).reduce((progress, after, i) => judgeStep(circuit, progress, seen[i], after, i + 1), NO_PROGRESS);
}

describe('judging a lap', () => {
  it('times each crossing within its step, at any speed', () => {
    const property = fc.property(fc.double({ min: 20, max: 200, noNaN: true }), (speed) => {
      const { splits, time, missed } = judge(span(0, route.length + 5, {}, speed * DRIVE_STEP));
      expect(missed).toBeNull();
      expect(splits).toHaveLength(3);
      circuit.checkpoints.forEach(({ distance }, i) => expect(splits[i]).toBeCloseTo(distance / speed, 9));
      expect(time).toBeCloseTo(route.length / speed, 9);
    });
    fc.assert(property, { seed: 1, numRuns: 10 });
  });

  it('shows a gate that was driven round, and credits none after it', () => {
    expect(judge(span(0, 149, { aside: 12 })).missed).toBeNull();
    expect(judge(span(0, 151, { aside: 12 })).missed).toBe(0);
    const lap = judge(span(0, 160, { aside: 12 }), span(160, route.length + 1));
    expect(lap).toMatchObject({ splits: [], missed: 0, time: expect.any(Number) });
  });

  it('counts the far side of a road whose route keeps to one edge', () => {
    const points = [
      [200, 0, 0],
      [0, 0, 200],
      [-200, 0, 0],
      [0, 0, -200],
    ].map((position) => ({ position, width: 30, line: 0.4 }));
    const track = buildTrack(
      checkTrackFile(
        { format: 'skyroll-track', version: 1, name: 'a', title: 'A', course: { type: 'road', points } },
        'a.json',
      ),
    );
    const [{ distance, halfWidth }] = track.checkpoints;
    expect(halfWidth).toBeLessThan(4);
    const passed = [-26, 26, 40].map((aside) => {
      const [before, after] = [distance - 0.2, distance + 0.2].map((lapDistance) => {
        const { position, forward, up } = track.route.at(lapDistance);
        return { position: vec3.addScaled(position, vec3.cross(forward, up), aside), lapDistance, teleports: 0 };
      });
      return judgeStep(track, NO_PROGRESS, before, after, 1).splits.length;
    });
    expect(passed).toEqual([1, 1, 0]);
  });

  it('lets a missed gate be made good by going back', () => {
    const lap = judge(span(0, 160, { aside: 12 }), span(160, 140), span(140, route.length + 1));
    expect(lap).toMatchObject({ missed: null, splits: { length: 3 }, time: expect.any(Number) });
  });

  it('misses the line if it is passed wide', () => {
    expect(judge(span(0, 400), span(400, route.length + 1, { aside: 12 })).missed).toBe(3);
  });

  it('gives no gate to a respawn or a leap across it', () => {
    expect(judge(span(0, 149), span(151, 160, { teleports: 1 }))).toMatchObject({ splits: [], missed: 0 });
    expect(judge(span(0, 100), span(200, 210))).toMatchObject({ splits: [], missed: 0 });
  });

  it('keeps the first split when a respawn goes back over a gate', () => {
    expect(judge(span(0, 155), span(130, 160, { teleports: 1 })).splits).toEqual([300 * DRIVE_STEP]);
  });

  it('does not finish for backing over the line and coming on again', () => {
    expect(judge(span(0, -20), span(-20, 20))).toEqual(NO_PROGRESS);
  });

  it('takes back what a rewind undoes', () => {
    const lap = judge(span(0, route.length + 1));
    expect(progressAt(lap, 3)).toEqual({ ...NO_PROGRESS, splits: [lap.splits[0]] });
    expect(progressAt(lap, 60)).toBe(lap);
  });
});
