/** From a moved point to coloured meshes, in a fresh process, so that the first edits meet cold code as a user's do. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Figure, Group, Row } from '../group.js';
import { EDITED_LAP, EDITED_TRACKS } from '../scenes/edited-tracks.js';
import type { EditCost } from '../scenes/edited-tracks.js';
import { median } from '../timing.js';

const TARGET_MILLISECONDS = 100;
const EDITS_PER_REPEAT = 8;
/** The bundle puts every file in one folder. */
const EDIT_COST = fileURLToPath(new URL('edit-cost.js', import.meta.url));

function measureEdits(track: string, edits: number): Figure {
  const output = execFileSync(process.execPath, [EDIT_COST, track, String(edits)], { encoding: 'utf8' });
  // Babylon greets on the lines before.
  const costs = JSON.parse(output.slice(output.lastIndexOf('\n') + 1)) as EditCost[];
  const totals = costs.map(({ stages }) => Object.values(stages).reduce((sum, time) => sum + time));
  const stages = (['check', 'build', 'analysis', 'meshes'] as const).map(
    (stage) => `${stage} ${median(costs.map((cost) => cost.stages[stage])).toFixed(1)}`,
  );
  const wrong = costs.find(({ length, triangles, shown }) => length < EDITED_LAP || shown !== triangles);
  return {
    value: median(totals),
    note: `${costs[0].triangles} triangles; ${stages.join(', ')}; first edit ${totals[0].toFixed(0)} ms`,
    fault: wrong && `a lap of ${wrong.length.toFixed(0)} m, with ${wrong.shown} of ${wrong.triangles} triangles shown`,
  };
}

export const editing: Group = {
  name: 'editing',
  title: 'One edit of a 2 km track: check, build, analysis and meshes',
  contenders: ['ours'],
  rows: EDITED_TRACKS.map((track): Row => ({
    name: `edit-${track}`,
    label: `\`${track}\`, stretched to 2 km`,
    unit: ' ms',
    target: TARGET_MILLISECONDS,
    measure: async ({ repeats }) => ({ ours: measureEdits(track, EDITS_PER_REPEAT * repeats) }),
  })),
};
