/**
 * The parts whose loose boxes meet a dynamic part's own, by proxy number. They stand in order of rank, which is that of
 * body id and child number, so that contacts are made in one order whatever has happened before.
 */
export class Neighbours {
  /** Where the other part owns the pair, the entry is the complement of its number, which is negative. */
  readonly entries: number[] = [];
  count = 0;

  has(entry: number): boolean {
    for (let i = 0; i < this.count; i++) if (this.entries[i] === entry) return true;
    return false;
  }

  add(entry: number, ranks: Float64Array): void {
    const { entries } = this;
    const rank = ranks[proxyOf(entry)];
    let place = this.count;
    while (place > 0 && ranks[proxyOf(entries[place - 1])] > rank) place--;
    for (let i = this.count++; i > place; i--) entries[i] = entries[i - 1];
    entries[place] = entry;
  }

  drop(index: number): void {
    const { entries } = this;
    this.count--;
    for (let i = index; i < this.count; i++) entries[i] = entries[i + 1];
  }
}

export function proxyOf(entry: number): number {
  return entry < 0 ? ~entry : entry;
}
