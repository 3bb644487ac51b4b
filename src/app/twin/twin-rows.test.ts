import { describe, expect, it } from 'vitest';
import { TwinRows } from './twin-rows.js';

const sample = (step) => ({ step, custom: { stepMilliseconds: step }, havok: { stepMilliseconds: 10 * step } });
const stepsOf = ({ afresh, rows }) => [afresh, rows.map((row) => row.sample?.step ?? 'gap')];

describe('TwinRows', () => {
  it('gives each sample once, and breaks the lines where there was no twin', () => {
    const [rows, samples] = [new TwinRows(100), [1, 2].map(sample)];
    expect(stepsOf(rows.read(samples, 2))).toEqual([true, [1, 2]]);
    expect(stepsOf(rows.read(samples, 2))).toEqual([false, []]);
    samples.push(sample(3), sample(9));
    expect(stepsOf(rows.read(samples, 9))).toEqual([false, [3, 'gap', 9]]);
  });

  it('starts afresh for an earlier moment, for another past of the same length, and for none', () => {
    const [rows, samples] = [new TwinRows(2), [1, 2, 3, 4, 5].map(sample)];
    expect(stepsOf(rows.read(samples, 5))).toEqual([true, [3, 4, 5]]);
    expect(stepsOf(rows.read(samples, 3))).toEqual([true, [1, 2, 3]]);
    expect(stepsOf(rows.read([1, 2, 3].map(sample), 3))).toEqual([true, [1, 2, 3]]);
    expect(stepsOf(rows.read([], 0))).toEqual([true, []]);
  });

  it("averages each solver's last 60 step times", () => {
    const { rows } = new TwinRows(100).read(
      Array.from({ length: 61 }, (_, index) => sample(index + 1)),
      61,
    );
    expect(rows[58].sample.custom.stepMilliseconds).toBeNaN();
    const { custom, havok } = rows[60].sample;
    expect([custom.stepMilliseconds, havok.stepMilliseconds]).toEqual([31.5, 315]);
  });
});
