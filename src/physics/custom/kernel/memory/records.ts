/** Records are `@unmanaged` classes: plain bytes, freed by hand. A step reuses its storage, and allocates only to grow. */

/** A zeroed record, with `extra` bytes after it. */
export function create<T>(extra: usize = 0): T {
  return changetype<T>(allocate(offsetof<T>() + extra));
}

/** Zeroed bytes. */
export function allocate(bytes: usize): usize {
  const address = heap.alloc(bytes);
  memory.fill(address, 0, bytes);
  return address;
}

/** @inline */
export function destroy<T>(record: T): void {
  heap.free(changetype<usize>(record));
}

/**
 * A record that is embedded in another, `offset` bytes in.
 * @inline
 */
export function embedded<T, Owner>(owner: Owner, offset: usize): T {
  return changetype<T>(changetype<usize>(owner) + offset);
}

/**
 * A null record, which is false in a condition.
 * @inline
 */
export function none<T>(): T {
  return changetype<T>(0);
}

/**
 * For a multiple of 16 bytes. `memory.fill` is a call out of WebAssembly, which costs more than a short loop does.
 * @inline
 */
export function clearBytes(from: usize, bytes: usize): void {
  for (let at = from; at < from + bytes; at += 16) v128.store(at, i32x4.splat(0));
}
