/** What a step of cloth costs, in time and in garbage, and how far it stretches. */
import { createFlag } from '../../src/cloth/flag.js';
import { Ribbon } from '../../src/cloth/ribbon.js';
import type { Sheet } from '../../src/cloth/sheet.js';
import { worstStrain } from '../../src/cloth/test-strain.js';
import { DEFAULT_STEP_RATE } from '../../src/physics/clock.js';
import type { Group, Row, Verdict } from '../group.js';
import { allocatedBytes } from '../heap.js';
import { median, timeInTurn } from '../timing.js';

const DT = 1 / DEFAULT_STEP_RATE;
const STEPS = 600;
/** In percent. */
const STRETCH_TARGET = 2;

interface Subject {
  readonly sheet: Sheet;
  step(): void;
}

/** In a gusty wind of 8 m/s, and struck once a second by a ball at 15 m/s. */
function flag(): Subject {
  const cloth = createFlag({ columns: 32, rows: 32, fly: 1.5, wind: [8, 0, 0] });
  const ball = { position: [0.8, -0.5, 0] as [number, number, number], radius: 0.3 };
  let steps = 0;
  return {
    sheet: cloth.sheet,
    step() {
      ball.position[2] = 15 * ((steps++ % DEFAULT_STEP_RATE) * DT - 0.5);
      cloth.step(DT, ball);
    },
  };
}

function ribbon(): Subject {
  const towed = new Ribbon();
  const tow = { position: [0.5, 0, 0] as [number, number, number], radius: 0.3, ground: 0.3 };
  return {
    sheet: towed.cloth.sheet,
    step() {
      tow.position[2] += 80 * DT;
      towed.step(DT, tow);
    },
  };
}

function advance(subject: Subject, steps: number): void {
  for (let i = 0; i < steps; i++) subject.step();
}

function check({ sheet }: Subject): Verdict {
  const stretch = 100 * worstStrain(sheet);
  return stretch < STRETCH_TARGET ? {} : { fault: `an edge ended ${stretch.toFixed(1)}% too long` };
}

function timeRow(name: string, label: string, target: number, create: () => Subject): Row {
  return {
    name,
    label,
    unit: ' ms',
    target,
    async measure({ repeats }) {
      const { ours } = await timeInTurn(['ours'], repeats, () => {
        const subject = create();
        return { run: () => advance(subject, STEPS), finish: () => check(subject) };
      });
      return { ours: { value: (1000 * median(ours.samples)) / STEPS, fault: ours.fault } };
    },
  };
}

function bytesRow(name: string, label: string, create: () => Subject): Row {
  return {
    name,
    label,
    unit: ' B',
    target: 0,
    async measure() {
      const subject = create();
      advance(subject, 10 * STEPS);
      const bytesOver = (steps: number): number =>
        median(Array.from({ length: 5 }, () => allocatedBytes(() => advance(subject, steps))));
      // A window of no steps gives the cost of measuring.
      return { ours: { value: Math.max(0, Math.round((bytesOver(STEPS) - bytesOver(0)) / STEPS)), ...check(subject) } };
    },
  };
}

const stretchRow: Row = {
  name: 'flag-stretch',
  label: "The flag's worst edge at any step",
  unit: '%',
  target: STRETCH_TARGET,
  async measure() {
    const subject = flag();
    let worst = 0;
    for (let i = 0; i < STEPS; i++) {
      subject.step();
      worst = Math.max(worst, worstStrain(subject.sheet));
    }
    return { ours: { value: 100 * worst } };
  },
};

export const cloth: Group = {
  name: 'cloth',
  title: 'Cloth',
  contenders: ['ours'],
  rows: [
    timeRow('flag', 'A step of a 32 x 32 flag, in wind and struck by a ball', 0.5, flag),
    stretchRow,
    bytesRow('flag-bytes', 'Allocated by a step of the flag', flag),
    timeRow('ribbon', 'A step of the ribbon at 80 m/s', 0.1, ribbon),
    bytesRow('ribbon-bytes', 'Allocated by a step of the ribbon', ribbon),
  ],
};
