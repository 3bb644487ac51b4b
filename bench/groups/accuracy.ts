/** Every engine's error in scenes that have an exact answer. */
import { ENGINE_NAMES, ENGINES } from '../engines/engines.js';
import type { EngineName } from '../engines/engines.js';
import type { Figures, Group, Row } from '../group.js';
import { flight, incline, rebound, tileHop, tileLoss, tumble, wall, WALL_SPEEDS } from '../scenes/experiments.js';
import type { Experiment } from '../scenes/experiments.js';

function row(name: string, label: string, target: number, unit: string, experiment: Experiment): Row {
  return {
    name,
    label,
    unit,
    target,
    async measure({ contenders }) {
      const figures: Figures = {};
      for (const engine of contenders) figures[engine] = await experiment(ENGINES[engine as EngineName]);
      return figures;
    },
  };
}

export const accuracy: Group = {
  name: 'accuracy',
  title: 'Error from the exact answer',
  contenders: ENGINE_NAMES,
  rows: [
    row('incline', 'Distance in 3 s down an incline', 0.005, '%', incline),
    row('flight', 'Height after 1.5 s of free flight', 0.01, ' mm', flight),
    row('rebound', 'Rebound to e² h, worst of five drops', 0.1, '%', rebound),
    row('hop', 'Hop while rolling over flush tiles at 15 m/s', 0.1, ' mm', tileHop),
    row('loss', 'Speed lost on those tiles', 0.01, '%', tileLoss),
    row('tumble', "Drift of a tumbling box's angular momentum in 10 s", 0.01, '%', tumble),
    row('wall', 'Shots at up to 1,000 m/s through a 2 cm wall', 0, ` of ${WALL_SPEEDS.length}`, wall),
  ],
};
