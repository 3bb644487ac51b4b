/** What one decision of the planner costs. */
import { createWorld } from '../../src/physics/create-world.js';
import { RunnerGame } from '../../src/runner/game.js';
import { generateLevel } from '../../src/runner/levels/generate.js';
import type { LevelOptions } from '../../src/runner/levels/level-options.js';
import { playToEnd } from '../../src/runner/pilot.js';
import { Planner } from '../../src/runner/pilots/planner/planner.js';
import type { Group, Row } from '../group.js';
import { median, timeInTurn } from '../timing.js';

const SEEDS = [1, 2, 3];

/** The time is of whole games, so each decision is also charged for the steps of the solver that follow it. */
function row(name: string, label: string, options: LevelOptions): Row {
  return {
    name,
    label,
    unit: ' ms',
    target: 1,
    async measure({ repeats }) {
      const levels = SEEDS.map((seed) => generateLevel({ ...options, seed }));
      let decisions = 0;
      const { ours } = await timeInTurn(['ours'], repeats, async () => {
        const games = await Promise.all(levels.map(async (level) => new RunnerGame(await createWorld(), level)));
        const pilot = new Planner();
        return {
          run: () => games.forEach((game) => playToEnd(game, pilot)),
          finish() {
            decisions = pilot.decisions;
            for (const game of games) game.world.dispose();
            return games.every(({ status }) => status === 'finished') ? {} : { fault: 'a level was not finished' };
          },
        };
      });
      return { ours: { value: (1000 * median(ours.samples)) / decisions, fault: ours.fault } };
    },
  };
}

export const planner: Group = {
  name: 'planner',
  title: 'A decision of the planner, with the six game steps that follow it',
  contenders: ['ours'],
  rows: [
    row('decision', 'Default levels', {}),
    row('decision-dense', '200 BPM, 5 m/s, difficulty 1', { bpm: 200, speed: 5, difficulty: 1 }),
    row('decision-fast', '200 BPM, 15 m/s, difficulty 1', { bpm: 200, speed: 15, difficulty: 1 }),
  ],
};
