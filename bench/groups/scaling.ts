/** How our solver's time grows with the scene: in proportion to the awake bodies, and not with the rest. */
import { level } from '../../src/compare/stress-scenes/level.js';
import { ballPile, boxPile } from '../../src/compare/stress-scenes/piles.js';
import { addScene, STEP } from '../../src/compare/stress-scenes/scene.js';
import { bystanders } from '../../src/compare/stress-scenes/structures.js';
import { createWorld } from '../../src/physics/create-world.js';
import { ENGINES } from '../engines/engines.js';
import type { Group, Row } from '../group.js';
import { pileRun, stacksRun } from '../scenes/runs.js';
import { ratiosTo, timeInTurn } from '../timing.js';
import { rolling, stepping } from '../trials.js';
import type { Workload } from '../trials.js';

/** A run of 10,000 bodies is long, so it needs few repeats. */
const MAX_REPEATS = 3;
/** For stacks to land and fall asleep. */
const DROWSY_STEPS = 120;

function row(name: string, label: string, target: number, define: (isLarge: boolean) => Workload): Row {
  return {
    name,
    label,
    unit: ' x',
    target,
    async measure({ repeats }) {
      const sizes: Record<string, Workload> = { small: define(false), large: define(true) };
      const timings = await timeInTurn(['small', 'large'], Math.min(repeats, MAX_REPEATS), (size) =>
        sizes[size](ENGINES.ours),
      );
      return { ours: ratiosTo('small', timings).large };
    },
  };
}

/** 100 boxes are poured in a bin, in a world where `count` others are asleep. */
function amongSleepers(count: number): Workload {
  const { scene, steps, check } = pileRun(boxPile(100));
  return async () => {
    const world = await createWorld();
    const advance = (times: number): void => {
      for (let i = 0; i < times; i++) world.step(STEP);
    };
    const sleepers = addScene(world, bystanders(count), true);
    advance(DROWSY_STEPS);
    const bodies = addScene(world, scene);
    const wereAsleep = sleepers.every(({ sleeping }) => sleeping);
    return {
      run: () => advance(steps),
      finish() {
        const verdict = wereAsleep ? check(bodies) : { fault: 'the others were awake' };
        world.dispose();
        return verdict;
      },
    };
  };
}

export const scaling: Group = {
  name: 'scaling',
  title: 'Growth of time',
  contenders: ['ours'],
  rows: [
    row('more-bodies', '10,000 balls in a bin over 1,000', 15, (isLarge) =>
      stepping(pileRun(ballPile(isLarge ? 10_000 : 1000))),
    ),
    row('more-stacks', '10,000 boxes in stacks over 1,000', 15, (isLarge) =>
      stepping(stacksRun(isLarge ? 10_000 : 1000)),
    ),
    row('more-sleepers', '100 boxes in a bin, with 10,000 asleep over with none', 1.5, (isLarge) =>
      amongSleepers(isLarge ? 10_000 : 0),
    ),
    row('more-level', 'One ball among 50,000 static boxes over 5,000', 1.5, (isLarge) =>
      rolling(level(isLarge ? 50_000 : 5000)),
    ),
  ],
};
