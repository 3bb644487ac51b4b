/** Records are `@unmanaged` classes: plain bytes, freed by hand. A step reuses its storage, and allocates only to grow. */

/** A zeroed record, with `extra` bytes after it. */
export function create<T>(extra: usize = 0): T {
  const size = offsetof<T>() + extra;
  const address = heap.alloc(size);
  memory.fill(address, 0, size);
  return changetype<T>(address);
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
