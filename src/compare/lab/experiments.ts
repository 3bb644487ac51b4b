/** The lab's experiments, in the order shown. To add one, write its file and name it here. */
import { refuse } from '../../physics/checks.js';
import type { Experiment } from './experiment.js';
import { incline } from './experiments/incline.js';

export const EXPERIMENTS: readonly Experiment[] = [
  // One line each.
  incline,
];

export function findExperiment(name: string): Experiment {
  const found = EXPERIMENTS.find((experiment) => experiment.name === name.trim().toLowerCase());
  return found ?? refuse('experiment', `one of ${EXPERIMENTS.map((known) => known.name).join(', ')}`, name);
}
