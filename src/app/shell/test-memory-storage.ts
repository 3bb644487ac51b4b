/** A stand-in for the browser's storage, for tests. `quota` counts the characters of the values. */
export class MemoryStorage {
  readonly items = new Map<string, string>();
  quota = Infinity;

  get length(): number {
    return this.items.size;
  }

  key(index: number): string | null {
    return [...this.items.keys()][index] ?? null;
  }

  getItem(key: string): string | null {
    return this.items.get(key) ?? null;
  }

  setItem(key: string, text: string): void {
    const after = [...new Map(this.items).set(key, text).values()].join('');
    if (after.length > this.quota) throw new DOMException('The storage is full.', 'QuotaExceededError');
    this.items.set(key, text);
  }

  removeItem(key: string): void {
    this.items.delete(key);
  }
}
