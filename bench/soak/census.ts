/** Counts what a leak would add to, and says what has grown between two counts. */
import { setTimeout } from 'node:timers/promises';
import { getHeapCodeStatistics } from 'node:v8';
import { liveBytes } from '../heap.js';
import { loadHavok } from '../../src/physics/havok/havok-module.js';

/** In bytes. The engine's own tables move the heap by a few hundred kilobytes. */
export const HEAP_SLACK = 1_000_000;

/** In milliseconds: longer than Babylon's timers, which are set to 0 or 1. */
const TIMER_WAIT = 20;

export interface Census {
  /** JavaScript's heap and typed arrays, after a collection and without compiled code. */
  readonly heapBytes: number;
  /** Havok's WebAssembly memory, which never shrinks. */
  readonly wasmBytes: number;
  /** Live objects by kind. */
  readonly counts: Readonly<Record<string, number>>;
}

/** In the order of `HP_GetStatistics`. */
const HAVOK_KINDS = ['bodies', 'shapes', 'constraints', 'debug geometries', 'worlds', 'query collectors'];

export async function takeCensus(others: Census['counts'] = {}): Promise<Census> {
  const havok = await loadHavok();
  // Babylon holds each new node and mesh until a timer has announced it, and a soak gives timers no other turn.
  await setTimeout(TIMER_WAIT);
  const live = havok.HP_GetStatistics()[1].map((count, i) => [`Havok ${HAVOK_KINDS[i]}`, count] as const);
  const counts = { ...Object.fromEntries(live), ...others };
  const reachable = await liveBytes();
  // The engine goes on compiling for as long as the code runs, which is no leak.
  const { code_and_metadata_size: code, bytecode_and_metadata_size: bytecode } = getHeapCodeStatistics();
  return { heapBytes: reachable - code - bytecode, wasmBytes: havok.HEAPU8.length, counts };
}

export function leaks(before: Census, after: Census): string[] {
  const found = Object.entries(before.counts)
    .filter(([kind, count]) => after.counts[kind] !== count)
    .map(([kind, count]) => `${kind} went from ${count} to ${after.counts[kind]}`);
  const [heap, wasm] = [after.heapBytes - before.heapBytes, after.wasmBytes - before.wasmBytes];
  if (heap > HEAP_SLACK) found.push(`the heap grew by ${kilobytes(heap)} kB`);
  if (wasm > 0) found.push(`Havok's memory grew by ${kilobytes(wasm)} kB`);
  return found;
}

export function growthFigures(before: Census, after: Census): Record<string, number> {
  return {
    'heap growth, kB': kilobytes(after.heapBytes - before.heapBytes),
    'wasm growth, kB': kilobytes(after.wasmBytes - before.wasmBytes),
  };
}

function kilobytes(bytes: number): number {
  return Math.round(bytes / 1000);
}
