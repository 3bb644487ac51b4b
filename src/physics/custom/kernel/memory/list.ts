/** A growing array of numbers or of references to records. Zeroed bytes are an empty list. */
@unmanaged
export class List<T> {
  data: usize;
  length: i32;
  capacity: i32;

  @inline at(index: i32): T {
    return load<T>(this.data + usize(index) * sizeof<T>());
  }

  @inline put(index: i32, value: T): void {
    store<T>(this.data + usize(index) * sizeof<T>(), value);
  }

  @inline push(value: T): void {
    if (this.length === this.capacity) this.reserve(this.length + 1);
    this.put(this.length++, value);
  }

  @inline pop(): T {
    return this.at(--this.length);
  }

  @inline clear(): void {
    this.length = 0;
  }

  /** New items hold rubbish. */
  @inline resize(length: i32): void {
    if (length > this.capacity) this.reserve(length);
    this.length = length;
  }

  insert(index: i32, value: T): void {
    this.push(value);
    for (let i = this.length - 1; i > index; i--) this.put(i, this.at(i - 1));
    this.put(index, value);
  }

  /** Keeps the order of the rest. */
  remove(value: T): void {
    let i = this.length - 1;
    while (this.at(i) !== value) i--;
    this.removeAt(i);
  }

  removeAt(index: i32): void {
    for (this.length--; index < this.length; index++) this.put(index, this.at(index + 1));
  }

  removeFirst(count: i32): void {
    this.length -= count;
    memory.copy(this.data, this.data + usize(count) * sizeof<T>(), usize(this.length) * sizeof<T>());
  }

  reserve(capacity: i32): void {
    this.capacity = max(capacity, max(4, 2 * this.capacity));
    const bytes = usize(this.capacity) * sizeof<T>();
    this.data = this.data ? heap.realloc(this.data, bytes) : heap.alloc(bytes);
  }

  /** Frees the items, and leaves an empty list. */
  release(): void {
    if (this.data) heap.free(this.data);
    this.data = 0;
    this.length = this.capacity = 0;
  }
}
