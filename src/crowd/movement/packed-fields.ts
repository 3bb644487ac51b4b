/**
 * Keeps an object's fractional fields side by side in a shared array. V8 gives each such field a heap cell of its own,
 * so reading a dozen of them from each of 20,000 objects costs a dozen cache misses apiece.
 */

/** Objects that share an array. It is freed with the last of them. */
const BLOCK = 256;

export interface Packed {
  readonly numbers: Float64Array;
  /** Where the object's own start. */
  readonly first: number;
}

/** Makes accessors of the named fields, which the class must only `declare`. Returns the source of zeroed storage. */
export function packFields<T extends Packed>(prototype: T, names: readonly (keyof T)[]): () => Packed {
  names.forEach((name, offset) => {
    Object.defineProperty(prototype, name, {
      get(this: Packed): number {
        return this.numbers[this.first + offset];
      },
      set(this: Packed, value: number): void {
        this.numbers[this.first + offset] = value;
      },
    });
  });
  let numbers = new Float64Array(0);
  let first = 0;
  return () => {
    first += names.length;
    if (first >= numbers.length) [numbers, first] = [new Float64Array(BLOCK * names.length), 0];
    return { numbers, first };
  };
}
