/** Mutations that leave JSON well formed, and so get past the parser to the checks behind it. */
import { deflateRawSync } from 'node:zlib';
import type { Random } from '../../../src/core/math/random.js';
import { repeats } from './byte-mutation.js';
import { decode, encode } from './target.js';
import { longWord, nudge, ODD_NUMBERS, ODD_WORDS } from './word-mutation.js';

/** In characters: the most that repeating an item adds. */
const MAX_GROWTH = 300_000;
/** In bytes. Zeros, which deflate to a thousandth of it. */
const BOMB_SIZE = 40_000_000;
const WRONG_TYPES = ['null', 'true', '[]', '{}', '""', '"1"', '[[]]', '[null]', '{"length":1e9}', '{"toString":0}'];
const ODD_KEYS = ['__proto__', 'constructor', 'prototype', 'toString', 'length', '', 'unknown'];
/** Stands in the tree for raw text, such as `1e999`, that no value would be written as. */
const HOLE = '\u0001hole';

type Branch = Record<string, unknown>;

let bomb: Buffer | undefined;

export function deflatedBomb(): Buffer {
  return (bomb ??= deflateRawSync(Buffer.alloc(BOMB_SIZE)));
}

function isBranch(value: unknown): value is Branch {
  return typeof value === 'object' && value !== null && (Array.isArray(value) ? value : Object.keys(value)).length > 0;
}

/** Walks down from the root, so that a long list weighs no more than its neighbour. */
function pickPlace(root: Branch, random: Random): [parent: Branch, key: string] {
  for (let parent = root; ;) {
    const key = Array.isArray(parent) ? String(random.below(parent.length)) : random.pick(Object.keys(parent));
    const child = parent[key];
    if (!isBranch(child) || random.next() < 0.15) return [parent, key];
    parent = child;
  }
}

/** The next value of its own type. */
function similar(value: unknown, random: Random): string {
  if (typeof value === 'number') {
    return random.next() < 0.5 ? JSON.stringify(nudge(value, random)) : random.pick(ODD_NUMBERS);
  }
  if (typeof value === 'string') {
    const isPacked = /^[\w+/]{24,}=*$/.test(value);
    if (isPacked && random.next() < 0.1) return `"${deflatedBomb().toString('base64')}"`;
    return JSON.stringify(random.pick([random.pick(ODD_WORDS), value + longWord(random), value.slice(1)]));
  }
  if (Array.isArray(value) && value.length > 0) {
    const item = JSON.stringify(random.pick(value));
    return `[${`${item},`.repeat(repeats(random, MAX_GROWTH / item.length))}${item}]`;
  }
  if (!isBranch(value)) return JSON.stringify(!value);
  return `{"${random.pick(ODD_KEYS)}":{"polluted":1},${JSON.stringify(value).slice(1)}`;
}

function nested(random: Random): string {
  const [open, close] = random.pick([
    ['[', ']'],
    ['{"a":', '}'],
  ]);
  const depth = repeats(random, 15_000);
  return `${open.repeat(depth)}0${close.repeat(depth)}`;
}

export function mutateJsonText(text: string, random: Random): string {
  const root = JSON.parse(text) as Branch;
  // Some faults need two fields to agree, such as a count and a missing buffer.
  while (random.next() < 0.3) {
    const [parent, key] = pickPlace(root, random);
    const value = parent[key];
    if (typeof value === 'number' && random.next() < 0.7) parent[key] = nudge(value, random);
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else parent[key] = undefined;
  }
  const [parent, key] = pickPlace(root, random);
  const [donor, donorKey] = pickPlace(root, random);
  const others = [() => random.pick(WRONG_TYPES), () => JSON.stringify(donor[donorKey] ?? 0), () => nested(random)];
  const raw = random.next() < 0.7 ? similar(parent[key], random) : random.pick(others)();
  parent[key] = HOLE;
  return JSON.stringify(root).replace(JSON.stringify(HOLE), () => raw);
}

export function mutateJson(seed: Uint8Array, random: Random): Uint8Array {
  return encode(mutateJsonText(decode(seed), random));
}
