/** No two parts can match the same digit, so a long run of them is refused in linear time. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A number as people write it, or NaN. `Number` alone would also take an empty string, hexadecimal and `Infinity`. */
export function parseDecimal(text: string): number {
  const value = DECIMAL.test(text.trim()) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
