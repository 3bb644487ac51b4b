/** The lab's experiments, in the order shown. To add one, write it and name it here. */
import { refuse } from '../../core/checks.js';
import type { Experiment } from './experiment.js';
import { boardStep } from './experiments/board-step.js';
import { bounce } from './experiments/bounce.js';
import { bowl } from './experiments/bowl.js';
import { collision } from './experiments/collision.js';
import { flight } from './experiments/flight.js';
import { crash, onePoint, struck } from './experiments/impacts.js';
import { incline } from './experiments/incline.js';
import { chain, net, ragdolls } from './experiments/linkages.js';
import { loop } from './experiments/loop.js';
import { cantilever, door, motor, spring } from './experiments/mechanisms.js';
import { cradle, doublePendulum, pendulum, top } from './experiments/pendulums.js';
import { crates, pile, roughHulls, terrain } from './experiments/piles.js';
import { seams } from './experiments/seams.js';
import { slide } from './experiments/slide.js';
import { slip } from './experiments/slip.js';
import { stack } from './experiments/stack.js';
import { arch, cards, columns, heavy, jenga, pyramid } from './experiments/structures.js';
import { thinWall } from './experiments/thin-wall.js';
import { tumble } from './experiments/tumble.js';
import { turntable } from './experiments/turntable.js';

export interface ExperimentGroup {
  /** For the command. No experiment has it. */
  readonly name: string;
  readonly title: string;
  readonly experiments: readonly Experiment[];
}

export const GROUPS: readonly ExperimentGroup[] = [
  {
    name: 'motion',
    title: 'Rolling, flying and bouncing',
    experiments: [
      incline,
      slip,
      slide,
      flight,
      bounce,
      collision,
      seams,
      thinWall,
      loop,
      bowl,
      turntable,
      tumble,
      boardStep,
    ],
  },
  { name: 'structures', title: 'Structures', experiments: [stack, pyramid, columns, jenga, cards, arch, heavy] },
  {
    name: 'piles',
    title: 'Piles and crashes',
    experiments: [pile, terrain, crates, roughHulls, struck, onePoint, crash],
  },
  {
    name: 'joints',
    title: 'Joints',
    experiments: [pendulum, doublePendulum, cradle, spring, top, cantilever, door, motor, chain, ragdolls, net],
  },
];

export const EXPERIMENTS: readonly Experiment[] = GROUPS.flatMap(({ experiments }) => experiments);

export function findExperiment(name: string): Experiment {
  const found = EXPERIMENTS.find((experiment) => experiment.name === name.trim().toLowerCase());
  return found ?? refuse('experiment', `one of ${EXPERIMENTS.map((known) => known.name).join(', ')}`, name);
}

/** The experiments of a group, or the one of that name. */
export function findExperiments(name: string): readonly Experiment[] {
  return GROUPS.find((group) => group.name === name.trim().toLowerCase())?.experiments ?? [findExperiment(name)];
}
