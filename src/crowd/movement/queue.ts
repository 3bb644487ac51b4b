/** A binary heap of integers, least key first. */
export class Queue {
  private readonly keys: number[] = [];
  private readonly items: number[] = [];
  size = 0;

  push(item: number, key: number): void {
    const { keys, items } = this;
    let at = this.size++;
    while (at > 0 && keys[(at - 1) >> 1] > key) {
      const parent = (at - 1) >> 1;
      keys[at] = keys[parent];
      items[at] = items[parent];
      at = parent;
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): number {
    const { keys, items } = this;
    const first = items[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      items[at] = items[child];
      at = child;
    }
    keys[at] = key;
    items[at] = items[size];
    return first;
  }
}
