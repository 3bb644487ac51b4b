import file from '../../../../assets/pilots/neural.json' with { type: 'json' };
import { checkWeights } from './weights-file.js';
import type { PilotWeights } from './weights-file.js';

/** The network that comes with Skyroll. */
export function shippedWeights(): PilotWeights {
  return checkWeights(file, 'neural.json');
}
