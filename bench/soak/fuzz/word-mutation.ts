/** Mutations of text made of lines and words, and the odd values that the JSON mutations use too. */
import type { Random } from '../../../src/core/math/random.js';
import { repeats } from './byte-mutation.js';
import { decode, encode } from './target.js';

/** As JSON writes them. Some sit on the edges of whole-number types, and some just inside a reader's limits. */
export const ODD_NUMBERS: readonly string[] = `0 -0 1 -1 0.5 255 256 2048 65536 200000 1000000 1999998 5999999
  2147483647 2147483648 -2147483649 4294967296 9007199254740993 1e-7 5e-324 1e21 1e308 -1e308 1e999 -1e999`.split(
  /\s+/,
);

export const ODD_WORDS: readonly string[] = [
  ...'__proto__ constructor toString NaN Infinity 0x10 1e % %ff %00 ../x <b>x</b> =1+1 \ud800 ١٢'.split(' '),
  '',
  ' ',
];

/** A value near a valid one is often accepted, and so reaches what comes after the reader. */
export function nudge(value: number, random: Random): number {
  return random.pick([value + 1, value - 1, -value, value * 2, value * 10, value * 1000, value / 1000, value + 0.001]);
}

export function longWord(random: Random): string {
  return (
    random.pick(['9', '0', ' ', 'a', '/', './', '"', '\n']).repeat(repeats(random, 100_000)) + random.pick(['', 'x'])
  );
}

function otherWord(word: string, words: readonly string[], random: Random): string {
  return random.pick([
    () => random.pick(ODD_NUMBERS),
    () => random.pick(ODD_WORDS),
    () => random.pick(words),
    () => (Number.isNaN(Number(word)) ? word.toUpperCase() : String(nudge(Number(word), random))),
    () => word + longWord(random),
    () => `${word} `.repeat(repeats(random, 4000)),
  ])();
}

/** Changes a word, or drops, moves or repeats a line. An address's parameters count as lines. */
export function mutateWords(seed: Uint8Array, random: Random): Uint8Array {
  const lines = decode(seed).split(/(?<=[\n&])/);
  do {
    const at = random.below(lines.length);
    if (random.next() < 0.7) {
      const words = lines[at].split(/([\s=&,/]+)/);
      const word = 2 * random.below(Math.ceil(words.length / 2));
      lines[at] = words.with(word, otherWord(words[word], words, random)).join('');
    } else {
      const line = lines[at].slice(0, 200);
      lines[at] = random.pick([() => '', () => random.pick(lines), () => line.repeat(repeats(random, 5000))])();
    }
  } while (random.next() < 0.3);
  return encode(lines.join(''));
}
