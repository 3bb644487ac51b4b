/** What a reader takes for valid input, and how it meets input over its limit. */
import { cpuTime, faultIn, peakMemory } from './campaign.js';
import type { Target } from './target.js';

export interface Cost {
  readonly bytes: number;
  /** In milliseconds of CPU. */
  readonly readMs: number;
  /** By how much reading raised the process's peak, in MB. */
  readonly readMb: number;
  /** Null if nothing follows the reader. */
  readonly useMs: number | null;
  readonly peakMb: number;
}

/** The first read of its size, as a person's is. Only a small seed goes before it, to load the code. */
export async function measure(target: Target, bytes: Uint8Array): Promise<Cost> {
  await target.read(target.seeds()[0]);
  const [start, before] = [cpuTime(), peakMemory()];
  const use = await target.read(bytes);
  const read = cpuTime();
  const cost = { bytes: bytes.length, readMs: read - start, readMb: peakMemory() - before };
  if (use) await use();
  return { ...cost, useMs: use ? cpuTime() - read : null, peakMb: peakMemory() };
}

/** A valid input, padded to one byte over the limit, must be refused for its size. Null if it is. */
export async function checkLimit(target: Target): Promise<string | null> {
  if (target.maxBytes === undefined) return null;
  const bytes = Buffer.alloc(target.maxBytes + 1, ' ');
  bytes.set(target.seeds()[0]);
  try {
    await target.read(bytes);
    return `${bytes.length} bytes were accepted`;
  } catch (error) {
    return (
      faultIn(error) ?? (/over the limit/.test(String(error)) ? null : `the limit is not named in ${String(error)}`)
    );
  }
}
