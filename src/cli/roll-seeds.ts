import { refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { LEVEL_LIMITS } from '../runner/levels/level-options.js';

const MAX_SEEDS = 100_000;

/** Reads `7`, `1..200`, or a list such as `3,10..12`. A range includes both ends, and a repeated seed counts once. */
export function parseSeeds(text: string): number[] {
  const [least, most] = LEVEL_LIMITS.seed;
  const seeds = new Set<number>();
  let count = 0;
  for (const part of text.split(',')) {
    const match = /^\s*(\d+)\s*(?:\.\.\s*(\d+)\s*)?$/.exec(part);
    if (!match) return refuse('--seeds', 'a seed, a range such as 1..200, or several with commas between', text);
    const [first, last] = [Number(match[1]), Number(match[2] ?? match[1])];
    if (Math.max(first, last) > most) refuse('--seeds', `from ${least} to ${most}`, part);
    if (first > last) refuse('--seeds', 'a range from the lower seed to the higher', part);
    count += last - first + 1;
    if (count > MAX_SEEDS) throw new InputError(`--seeds names more than ${MAX_SEEDS.toLocaleString('en')} seeds`);
    for (let seed = first; seed <= last; seed++) seeds.add(seed);
  }
  return [...seeds];
}
