import { CACHE_LINE } from './prefetch';

/** A block holds as many records as came before it, within these bounds. */
const LEAST_BLOCK = 4;
const MOST_BLOCK = 256;

/** Records of one size that lie side by side, each on a cache line, so that a pass over them reads few pages. */
@unmanaged
export class Pool {
  /** Each free record starts with the address of the next. */
  free: usize;
  count: i32;

  /** Gives zeroed bytes. */
  take(bytes: usize): usize {
    if (!this.free) this.grow((bytes + CACHE_LINE - 1) & ~(CACHE_LINE - 1));
    const record = this.free;
    this.free = load<usize>(record);
    memory.fill(record, 0, bytes);
    return record;
  }

  giveBack(record: usize): void {
    store<usize>(record, this.free);
    this.free = record;
  }

  private grow(stride: usize): void {
    const count = min(max(this.count, LEAST_BLOCK), MOST_BLOCK);
    const start = (heap.alloc(usize(count) * stride + CACHE_LINE) + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
    for (let i = count - 1; i >= 0; i--) this.giveBack(start + usize(i) * stride);
    this.count += count;
  }
}
