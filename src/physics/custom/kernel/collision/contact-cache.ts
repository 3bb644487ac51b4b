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
  /** Whether `data` is its own to free. */
  ownsData: bool;

  @inline manifold(index: i32): Manifold {
    return changetype<Manifold>(this.data + usize(index) * MANIFOLD_BYTES);
  }

  /** Keeps what it holds, as far as that fits. */
  @inline resize(bytes: usize): void {
    if (bytes > this.capacity) this.grow(bytes);
    this.bytes = bytes;
  }

  grow(capacity: usize): void {
    const data = heap.alloc(capacity);
    memory.copy(data, this.data, this.bytes);
    this.release();
    this.data = data;
    this.capacity = capacity;
    this.ownsData = true;
  }

  /** Starts empty, in storage that it is lent. */
  @inline startIn(data: usize, capacity: usize): void {
    this.data = data;
    this.capacity = capacity;
    this.ownsData = false;
    this.clear();
  }

  @inline release(): void {
    if (this.ownsData) heap.free(this.data);
  }

  @inline clear(): void {
    this.bytes = 0;
    this.manifoldCount = 0;
  }
}
