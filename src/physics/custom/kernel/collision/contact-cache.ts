import { Manifold, MANIFOLD_BYTES } from './manifold';

/**
 * All that the narrow phase keeps of a pair between updates. A snapshot copies the first `bytes` bytes at `data`, so
 * they hold no pointer. The manifolds come first, and what follows them is the narrow phase's own.
 */
@unmanaged
export class ContactCache {
  data: usize;
  capacity: usize;
  /** 0 if nothing is known of the pair. */
  bytes: usize;
  manifoldCount: i32;

  @inline manifold(index: i32): Manifold {
    return changetype<Manifold>(this.data + usize(index) * MANIFOLD_BYTES);
  }

  /** Keeps what it holds, as far as that fits. */
  @inline resize(bytes: usize): void {
    if (bytes > this.capacity) {
      this.data = this.data ? heap.realloc(this.data, bytes) : heap.alloc(bytes);
      this.capacity = bytes;
    }
    this.bytes = bytes;
  }

  @inline clear(): void {
    this.bytes = 0;
    this.manifoldCount = 0;
  }
}
