/** A list of whole numbers that keeps its storage when it is emptied. */
export class IntList {
  items = new Int32Array(16);
  count = 0;

  push(value: number): void {
    if (this.count === this.items.length) this.grow();
    this.items[this.count++] = value;
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.items.length);
    larger.set(this.items);
    this.items = larger;
  }
}
