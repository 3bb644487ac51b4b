/** Numbers as the lab shows them. */

/** To `digits` significant figures, with an exponent where that is shorter to read. A missing value is a dash. */
export function figure(value: number | null | undefined, digits = 5): string {
  if (typeof value !== 'number' || !Number.isFinite(value)) return '–';
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e6))
    return value.toExponential(Math.min(digits - 1, 2)).replace(/\.0+e/, 'e');
  return String(Number(value.toPrecision(digits)));
}

export function withUnit(label: string, unit: string): string {
  return unit ? `${label}, ${unit}` : label;
}
