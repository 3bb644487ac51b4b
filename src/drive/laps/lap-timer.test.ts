import { describe, expect, it } from 'vitest';
import { advanceLap, NEW_LAP_TIMER, rejoinLap } from './lap-timer.js';

const LENGTH = 100;
const DT = 0.1;

/** Drives `metres` (backward if negative) at 7 m/s, a speed at which no step ends on the line. */
function drive(metres: number, from = NEW_LAP_TIMER) {
  let timer = from;
  for (let done = 0; done < Math.abs(metres); done += 7 * DT) {
    timer = advanceLap(timer, timer.distance + Math.sign(metres) * 7 * DT, DT, LENGTH);
  }
  return timer;
}

describe('the lap timer', () => {
  it('times each lap to the crossing within a step', () => {
    const { times } = drive(350);
    expect(times).toHaveLength(3);
    for (const time of times) expect(time).toBeCloseTo(LENGTH / 7, 9);
  });

  it('gives no lap for reversing over the line and coming back', () => {
    let timer = drive(105);
    for (let i = 0; i < 5; i++) timer = drive(20, drive(-20, timer));
    expect(timer.times).toHaveLength(1);
  });

  it('gives no lap for driving the wrong way, and a true one after turning round', () => {
    const wrongWay = drive(-250);
    expect(wrongWay.times).toEqual([]);
    const { times } = drive(160, wrongWay);
    expect(times).toHaveLength(1);
    expect(times[0]).toBeCloseTo(LENGTH / 7, 0);
  });

  it('does not count a lap with a short cut, and counts the next', () => {
    const cut = drive(20, rejoinLap(drive(10), 90, LENGTH));
    expect(cut.times).toEqual([]);
    expect(drive(100, cut).times[0]).toBeCloseTo(LENGTH / 7, 9);
  });

  it('keeps a lap that fell back to an earlier part of the route', () => {
    expect(drive(75, rejoinLap(drive(60), 30, LENGTH)).times).toHaveLength(1);
  });
});
