import { CACHE_LINE } from './prefetch';

/** A block holds as many records as came before it, but no fewer than this. */
const LEAST_BLOCK = 4;

/** Records of one size that lie side by side, each on a cache line, so that a pass over them reads few pages. */
@unmanaged
export class Pool {
  /** Each free record starts with the address of the next. */
  free: usize;
  count: i32;

  /** The record holds rubbish. The pool grows by no more than `most` at a time. */
  @inline take(bytes: usize, most: i32): usize {
    if (!this.free) this.grow((bytes + CACHE_LINE - 1) & ~(CACHE_LINE - 1), most);
    const record = this.free;
    this.free = load<usize>(record);
    return record;
  }

  @inline giveBack(record: usize): void {
    store<usize>(record, this.free);
    this.free = record;
  }

  grow(stride: usize, most: i32): void {
    const count = min(max(this.count, LEAST_BLOCK), most);
    const start = (heap.alloc(usize(count) * stride + CACHE_LINE) + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
    for (let i = count - 1; i >= 0; i--) this.giveBack(start + usize(i) * stride);
    this.count += count;
  }
}
