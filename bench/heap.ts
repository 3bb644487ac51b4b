/** Measures JavaScript memory: the heap, and the typed arrays outside it. It sees nothing inside WebAssembly. */
import { setImmediate } from 'node:timers/promises';
import { GCProfiler, getHeapStatistics } from 'node:v8';

/** The bytes that are reachable now. Node must run with `--expose-gc`. */
export async function liveBytes(): Promise<number> {
  if (!globalThis.gc) throw new Error('Measuring memory needs node --expose-gc');
  // Buffers are freed after the collection that finds them dead, and at the latest by the next.
  globalThis.gc();
  await setImmediate();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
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
