/** A person's map file, as a scenario that can be started again. */
import { readAnyMap } from '../../crowd/any-map.js';
import { createCrowd } from '../../crowd/crowd.js';
import { MAX_CROWD_MAP_BYTES } from '../../crowd/map-file.js';
import { MAX_MOVING_AI_BYTES } from '../../crowd/moving-ai/map-reader.js';
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import type { CrowdWorld } from '../../crowd/world/crowd-world.js';
import { withBytes } from '../drafts/blob-bytes.js';
import { readFileText } from '../shell/file-drop.js';
import { wholeMap } from './focus.js';

export const ACCEPTED_FILES = '.json,.map';

/** Throws an `InputError` that names the file and the cause. */
export async function openMap(file: File): Promise<{ scenario: Scenario; file: File }> {
  const text = await readFileText(file, Math.max(MAX_CROWD_MAP_BYTES, MAX_MOVING_AI_BYTES));
  // A copy, since the file on the disk may change before a draft has stored it.
  return { scenario: mapScenario(text, file.name), file: withBytes(new File([text], file.name), text) };
}

function mapScenario(text: string, fileName: string): Scenario {
  let unused: CrowdWorld | null = readAnyMap(text, fileName);
  const { columns, rows, units } = unused;
  const advice = units.length === 0 ? ' Place puts units on it, singly or by the hundred.' : '';
  return {
    id: fileName.replace(/(\.crowd)?\.[^.]*$/, ''),
    title: fileName,
    text: `A map of ${columns} by ${rows} cells.${advice}`,
    focus: wholeMap(unused),
    overlays: [],
    create() {
      const world = unused ?? readAnyMap(text, fileName);
      unused = null;
      return createCrowd({ world });
    },
  };
}
