/** Plain data as a row of its numbers, beside a model that holds all the rest. It is exact, and much smaller. */

export interface Packed<T> {
  /** A value that differs in its numbers alone. It is shared, and must never change. */
  readonly model: T;
  readonly numbers: Float64Array;
}

/** Shares the model of `last` if it fits. */
export function pack<T>(value: T, last: Packed<T> | undefined): Packed<T> {
  const numbers: number[] = [];
  if (last && collect(value, last.model, numbers)) return { model: last.model, numbers: new Float64Array(numbers) };
  return pack(value, { model: value, numbers: new Float64Array() });
}

export function unpack<T>({ model, numbers }: Packed<T>): T {
  let at = 0;
  const fill = (part: unknown): unknown => {
    if (typeof part === 'number') return numbers[at++];
    if (Array.isArray(part)) return part.map(fill);
    return isRecord(part) ? Object.fromEntries(Object.entries(part).map(([key, it]) => [key, fill(it)])) : part;
  };
  return fill(model) as T;
}

/** Appends the numbers of `value` in the model's order. False if the two differ in anything else. */
function collect(value: unknown, model: unknown, numbers: number[]): boolean {
  if (typeof model === 'number') return typeof value === 'number' && numbers.push(value) > 0;
  if (Array.isArray(model)) {
    return (
      Array.isArray(value) && value.length === model.length && model.every((it, i) => collect(value[i], it, numbers))
    );
  }
  if (!isRecord(model) || !isRecord(value)) return value === model;
  const keys = Object.keys(model);
  return keys.length === Object.keys(value).length && keys.every((key) => collect(value[key], model[key], numbers));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
