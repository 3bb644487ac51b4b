/** Damage that knows nothing of a format: what a bad disk, a cut download or the wrong editor does. */
import type { Random } from '../../../src/core/math/random.js';
import { encode, listOf } from './target.js';

/** The share of repeats that are long. They find what is quadratic, and take most of a run's time. */
const LONG_SHARE = 0.03;
const EDGE_WORDS = [0, 1, 0x7f, 0xff, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff, 0x7f800000, 0x7fc00000];
const MARKS = Array.from('\0\r\n \t"\\[]{},:-.e9%&=#/\uFEFF\u2028😀', encode);

/** How often to repeat something: a few times, or now and then about `most`. */
export function repeats(random: Random, most: number): number {
  return random.next() < LONG_SHARE ? Math.ceil(most * random.range(0.5, 1)) : 2 + random.below(30);
}

function splice(bytes: Uint8Array, at: number, removed: number, added: Uint8Array): Uint8Array {
  return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
}

type Mutation = (bytes: Uint8Array, at: number, random: Random) => Uint8Array;

const MUTATIONS: readonly Mutation[] = [
  (bytes, at, random) => splice(bytes, at, 1, Uint8Array.of(bytes[at] ^ (1 << random.below(8)))),
  (bytes, at, random) => splice(bytes, at, 1, random.pick(MARKS)),
  (bytes, at, random) => splice(bytes, at, 0, Uint8Array.from(listOf(1 + random.below(8), () => random.below(256)))),
  (bytes, at, random) => splice(bytes, at, 1 + random.below(32), new Uint8Array()),
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, random) => splice(bytes, at & ~3, 4, new Uint8Array(Uint32Array.of(random.pick(EDGE_WORDS)).buffer)),
  (bytes, at, random) => {
    const from = random.below(bytes.length);
    return splice(bytes, at, random.below(16), bytes.subarray(from, from + random.below(64)));
  },
  (bytes, at, random) => {
    const piece = random.next() < 0.5 ? random.pick(MARKS) : bytes.subarray(at, at + 1 + random.below(8));
    return piece.length === 0
      ? bytes
      : splice(bytes, at, 0, Buffer.alloc(piece.length * repeats(random, 60_000), piece));
  },
];

export function mutateBytes(seed: Uint8Array, random: Random): Uint8Array {
  let bytes = seed;
  do bytes = random.pick(MUTATIONS)(bytes, random.below(bytes.length), random);
  while (random.next() < 0.3);
  return bytes;
}
