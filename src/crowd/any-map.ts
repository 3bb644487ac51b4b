/** Reads a saved map or a Moving AI one, whichever the text is. */
import { inFile } from '../core/input-error.js';
import { readCrowdMap } from './map-file.js';
import { readMovingAiMap } from './moving-ai/map-reader.js';
import type { CrowdWorld } from './world/crowd-world.js';
import { worldFromMovingAi } from './world/moving-ai-world.js';

/** A refusal is an `InputError` that names the file and the cause. */
export function readAnyMap(text: string, fileName: string): CrowdWorld {
  // The content decides, as a browser or a mail program may have changed the name.
  if (/^\s*([{[]|$)|"skyroll-/.test(text) || (/\.json$/i.test(fileName) && !/^\s*type\s/i.test(text))) {
    return readCrowdMap(text, fileName);
  }
  try {
    return worldFromMovingAi(readMovingAiMap(text));
  } catch (error) {
    throw inFile(fileName, error);
  }
}
