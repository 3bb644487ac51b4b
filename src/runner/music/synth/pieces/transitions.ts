/** The parts that mark the way into a chorus, alike in every piece. */
import { CYMBAL, RISER } from '../instruments.js';
import { every, pattern, withFill } from '../score.js';
import type { Part } from '../score.js';

export const ONCE = pattern('x...............');

export const TRANSITIONS: Readonly<Record<string, Part>> = {
  cymbal: { voice: CYMBAL, level: 0.24, pan: 'wide', lines: { chorus: every(4, ONCE), ending: ONCE } },
  riser: {
    voice: RISER,
    level: 0.24,
    pan: 'wide',
    lines: { build: withFill(() => [], pattern('x---------------')) },
  },
};
