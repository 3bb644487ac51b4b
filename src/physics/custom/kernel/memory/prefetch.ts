/**
 * A large scene does not fit in the processor's cache, and a phase that follows pointers would wait for each record in
 * turn. WebAssembly has no prefetch instruction, but loads that depend on nothing are fetched side by side. So such a
 * phase takes its work in batches, and first loads a byte from each line that the batch will need.
 */

export const CACHE_LINE: usize = 64;
const PAGE_BITS: usize = 16;

/**
 * Up to twelve lines of a record. A null one is harmless, and so is one that is shorter than `bytes`.
 * @inline
 */
export function prefetch<T>(record: T, bytes: usize = 1): void {
  // These are true loads, which trap beyond the end of memory.
  const at = min<usize>(changetype<usize>(record), (usize(memory.size()) << PAGE_BITS) - bytes);
  // The compilers unroll no loop, but they do drop these tests where `bytes` is a constant.
  prefetchFour(at, bytes);
  if (bytes > 4 * CACHE_LINE) prefetchFour(at + 4 * CACHE_LINE, bytes - 4 * CACHE_LINE);
  if (bytes > 8 * CACHE_LINE) prefetchFour(at + 8 * CACHE_LINE, bytes - 8 * CACHE_LINE);
}

/** @inline */
function prefetchFour(at: usize, bytes: usize): void {
  load<u8>(at);
  if (bytes > CACHE_LINE) load<u8>(at, CACHE_LINE);
  if (bytes > 2 * CACHE_LINE) load<u8>(at, 2 * CACHE_LINE);
  if (bytes > 3 * CACHE_LINE) load<u8>(at, 3 * CACHE_LINE);
}
