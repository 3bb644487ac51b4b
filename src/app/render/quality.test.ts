import { describe, expect, it } from 'vitest';
import { QualityGovernor } from './quality.js';

/** Runs a machine whose frame time depends on the level, and lists the level of each frame. */
function run(governor, seconds, frameTime) {
  const levels = [];
  for (let time = 0; time < seconds; time += frameTime(governor.quality)) {
    governor.record(frameTime(governor.quality));
    levels.push(governor.quality);
  }
  return levels;
}

describe('QualityGovernor', () => {
  it('steps down to the best level that the machine can hold', () => {
    const cost = { high: 1 / 15, medium: 1 / 30, low: 1 / 50, minimal: 1 / 60 };
    expect(run(new QualityGovernor('high'), 4, (level) => cost[level]).at(-1)).toBe('low');
  });

  it('stops at the lowest level', () => {
    expect(run(new QualityGovernor('high'), 60, () => 0.5).at(-1)).toBe('minimal');
  });

  it('climbs when there is room', () => {
    expect(run(new QualityGovernor('low'), 15, () => 1 / 60).at(-1)).toBe('high');
  });

  it('ignores a single stall and times that mean nothing', () => {
    const governor = new QualityGovernor('high');
    for (const seconds of [5, NaN, Infinity, 0, -1]) governor.record(seconds);
    expect(new Set(run(governor, 3, () => 1 / 60))).toEqual(new Set(['high']));
  });

  it('does not hunt between a level that is fast and one that is slow', () => {
    const levels = run(new QualityGovernor('high'), 600, (level) => (level === 'high' ? 1 / 30 : 1 / 60));
    expect(levels.filter((level, i) => level === 'high' && levels[i - 1] === 'medium').length).toBeLessThanOrEqual(2);
  });
});
