import { List } from '../../memory/list';
import { embedded } from '../../memory/records';

/** A growing array of records, each of a whole number of eight bytes. Zeroed bytes are an empty list. */
@unmanaged
export class RecordList<T> {
  data: usize;
  length: i32;
  capacity: i32;

  @inline at(index: i32): T {
    return changetype<T>(this.data + usize(index) * offsetof<T>());
  }

  /** One more record, which holds rubbish. The others may move. */
  @inline add(): T {
    if (this.length === this.capacity) this.grow();
    return this.at(this.length++);
  }

  private grow(): void {
    this.capacity = max(64, 2 * this.capacity);
    const bytes = usize(this.capacity) * offsetof<T>();
    this.data = this.data ? heap.realloc(this.data, bytes) : heap.alloc(bytes);
  }
}

/** Storage that grows with the meshes that are met. It carries nothing from call to call, and may start as zeros. */
@unmanaged
export class NarrowPhase {
  pointList: v128;
  candidateList: v128;
  orderList: v128;

  @inline points<T>(): RecordList<T> {
    return embedded<RecordList<T>, NarrowPhase>(this, offsetof<NarrowPhase>('pointList'));
  }

  @inline candidates<T>(): RecordList<T> {
    return embedded<RecordList<T>, NarrowPhase>(this, offsetof<NarrowPhase>('candidateList'));
  }

  @inline get order(): List<u64> {
    return embedded<List<u64>, NarrowPhase>(this, offsetof<NarrowPhase>('orderList'));
  }

  /** Frees what it has grown, and leaves it empty. */
  release(): void {
    for (let at: usize = 0; at < offsetof<NarrowPhase>(); at += sizeof<v128>()) {
      embedded<List<u8>, NarrowPhase>(this, at).release();
    }
  }
}
