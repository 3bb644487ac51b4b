/** Measures JavaScript memory: the heap, and the buffers outside it. */
import { setImmediate } from 'node:timers/promises';
import { GCProfiler, getHeapStatistics } from 'node:v8';

/** Node must run with `--expose-gc`. */
async function usageAfterCollecting(): Promise<NodeJS.MemoryUsage> {
  if (!globalThis.gc) throw new Error('Measuring memory needs node --expose-gc');
  // Buffers are freed after the collection that finds them dead, and at the latest by the next.
  globalThis.gc();
  await setImmediate();
  globalThis.gc();
  return process.memoryUsage();
}

/** The bytes that are reachable now, but for those of WebAssembly. */
export async function liveBytes(): Promise<number> {
  const { heapUsed, arrayBuffers } = await usageAfterCollecting();
  return heapUsed + arrayBuffers;
}

/** Likewise, with the whole of every WebAssembly memory, used or not. */
export async function liveBytesWithWasm(): Promise<number> {
  const { heapUsed, external } = await usageAfterCollecting();
  return heapUsed + external;
}

/** The bytes of heap that `work` allocates, collected or not, plus a few hundred for the measurement. */
export function allocatedBytes(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const grown = getHeapStatistics().used_heap_size - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) => sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      grown,
    );
}
