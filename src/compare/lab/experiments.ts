/** The lab's experiments, in the order shown. To add one, write its file and name it here. */
import { refuse } from '../../core/checks.js';
import type { Experiment } from './experiment.js';
import { incline } from './experiments/incline.js';
import { slip } from './experiments/slip.js';
import { slide } from './experiments/slide.js';
import { flight } from './experiments/flight.js';
import { bounce } from './experiments/bounce.js';
import { collision } from './experiments/collision.js';
import { seams } from './experiments/seams.js';
import { thinWall } from './experiments/thin-wall.js';
import { loop } from './experiments/loop.js';
import { bowl } from './experiments/bowl.js';
import { turntable } from './experiments/turntable.js';
import { tumble } from './experiments/tumble.js';
import { stack } from './experiments/stack.js';
import { boardStep } from './experiments/board-step.js';

export const EXPERIMENTS: readonly Experiment[] = [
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
  stack,
  boardStep,
];

export function findExperiment(name: string): Experiment {
  const found = EXPERIMENTS.find((experiment) => experiment.name === name.trim().toLowerCase());
  return found ?? refuse('experiment', `one of ${EXPERIMENTS.map((known) => known.name).join(', ')}`, name);
}
