/** Gives one reader mutation after mutation, and judges what it does with each. */
import { readFileSync } from 'node:fs';
import { Random } from '../../../src/core/math/random.js';
import { InputError } from '../../../src/core/input-error.js';
import { mutateBytes } from './byte-mutation.js';
import type { Target } from './target.js';

/** In milliseconds of CPU, to read one input. */
const MAX_READ_MS = 1000;
/** In MB, of the whole process, and of its array buffers, which are not resident until they are written to. */
export const MAX_MEMORY_MB = 512;
/** In characters. A longer message has quoted too much of the input to be read. */
const MAX_MESSAGE = 600;
const BYTE_LEVEL_SHARE = 0.35;
/** One accepted input in this many is also put to use. */
const USE_EVERY = 15;

export interface Tally {
  accepted: number;
  refused: number;
  used: number;
  slowestMs: number;
  peakMb: number;
  readonly failures: string[];
}

/** In milliseconds. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The most that this process has had resident, in MB. On Linux `maxRSS` starts from the parent's, so it is not used. */
export function peakMemory(): number {
  const own = process.platform === 'linux' ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8')) : null;
  return (Number(own?.[1] ?? process.resourceUsage().maxRSS) * 1024) / 1e6;
}

/** A case depends only on the seed and its own number, so one that fails can be made again alone. */
export function makeCase(target: Target, seeds: readonly Uint8Array[], seed: number, index: number): Uint8Array {
  const random = new Random(new Random(seed).below(0x80000000) + index);
  const original = random.pick(seeds);
  return random.next() < BYTE_LEVEL_SHARE ? mutateBytes(original, random) : target.mutate(original, random);
}

/** Null for a clear refusal. A slip of ours is none, even inside an `InputError`. */
export function faultIn(error: unknown): string | null {
  if (!(error instanceof InputError)) return String(error).slice(0, MAX_MESSAGE);
  const { cause, message } = error;
  if (cause instanceof TypeError || cause instanceof RangeError) return `a refusal hides ${String(cause)}`;
  if (message.length > MAX_MESSAGE) return `a refusal of ${message.length} characters: ${message.slice(0, 80)}`;
  return /\[object \w+]|\bundefined\b|^\W*$/.test(message) ? `a refusal names no cause: ${message}` : null;
}

/** For what follows a reader and may still refuse its input, such as a flat hull, but must do so as clearly. */
export async function allowRefusal(work: Promise<unknown>): Promise<void> {
  await work.catch((error: unknown) => {
    if (faultIn(error)) throw error;
  });
}

async function tryCase(target: Target, bytes: Uint8Array, tally: Tally): Promise<string | null> {
  const start = cpuTime();
  const outcome = await (async () => ({ use: await target.read(bytes) }))().catch((error: unknown) => ({ error }));
  const ms = cpuTime() - start;
  tally.slowestMs = Math.max(tally.slowestMs, ms);
  if (ms > MAX_READ_MS) return `${bytes.length} bytes took ${Math.round(ms)} ms to read`;
  if ('polluted' in {}) return 'every object has gained a field';
  if ('error' in outcome) {
    tally.refused++;
    return faultIn(outcome.error);
  }
  if (tally.accepted++ % USE_EVERY !== 0 || !outcome.use) return null;
  tally.used++;
  try {
    await outcome.use();
    return null;
  } catch (error) {
    return `accepted, and then ${String(error).slice(0, MAX_MESSAGE)}`;
  }
}

/** `starting` hears of each case before it runs, so that one which ends the process can be named. */
export async function fuzz(
  target: Target,
  seed: number,
  cases: number,
  starting: (index: number) => void,
): Promise<Tally> {
  const tally: Tally = { accepted: 0, refused: 0, used: 0, slowestMs: 0, peakMb: 0, failures: [] };
  const seeds = target.seeds();
  // This shows the seeds to be valid, and loads the code that a reader loads late.
  for (const bytes of seeds) await target.read(bytes);
  for (let index = 0; index < cases; index++) {
    starting(index);
    const fault = await tryCase(target, makeCase(target, seeds, seed, index), tally);
    if (fault) tally.failures.push(`case ${index}: ${fault}`);
    const memory = Math.max(peakMemory(), process.memoryUsage().arrayBuffers / 1e6);
    if (memory > Math.max(MAX_MEMORY_MB, tally.peakMb))
      tally.failures.push(`case ${index}: took ${Math.round(memory)} MB`);
    tally.peakMb = Math.max(tally.peakMb, memory);
  }
  return tally;
}
