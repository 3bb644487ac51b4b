const FIRST_CAPACITY = 1024;

/** A binary heap of nodes, least key first. It keeps its storage from one search to the next. */
export class OpenList {
  size = 0;
  private keys = new Float64Array(FIRST_CAPACITY);
  private nodes = new Int32Array(FIRST_CAPACITY);

  push(node: number, key: number): void {
    if (this.size === this.keys.length) this.grow();
    const { keys, nodes } = this;
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[slot] = keys[parent];
      nodes[slot] = nodes[parent];
      slot = parent;
    }
    keys[slot] = key;
    nodes[slot] = node;
  }

  pop(): number {
    const { keys, nodes } = this;
    const least = nodes[0];
    const size = --this.size;
    const key = keys[size];
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      // The slot past the end still holds `key`, so reading it as a right child is harmless.
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[slot] = keys[child];
      nodes[slot] = nodes[child];
      slot = child;
    }
    keys[slot] = key;
    nodes[slot] = nodes[size];
    return least;
  }

  private grow(): void {
    const { keys, nodes } = this;
    this.keys = new Float64Array(2 * keys.length);
    this.nodes = new Int32Array(2 * nodes.length);
    this.keys.set(keys);
    this.nodes.set(nodes);
  }
}
