/**
 * A large scene does not fit in the processor's cache, and a phase that follows pointers would wait for each record in
 * turn. WebAssembly has no prefetch instruction, but loads that depend on nothing are fetched side by side. So such a
 * phase takes its work in batches, and first loads a byte from each line that the batch will need.
 */

export const CACHE_LINE: usize = 64;

/**
 * A null record is harmless.
 * @inline
 */
export function prefetch<T>(record: T, bytes: usize = 1): void {
  for (let at: usize = 0; at < bytes; at += CACHE_LINE) load<u8>(changetype<usize>(record) + at);
}
