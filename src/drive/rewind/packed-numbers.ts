/** Plain data as a row of its numbers, beside a model that holds all the rest. It is exact, and much smaller. */

export interface Packed<T> {
  /** A value that differs in its numbers alone. It is shared, and must never change. */
  readonly model: T;
  readonly numbers: readonly number[];
}

/** Shares the model of `last` if it fits. */
export function pack<T>(value: T, last: Packed<T> | undefined): Packed<T> {
  const numbers: number[] = [];
  // The copy has no spare room.
  if (last && collect(value, last.model, numbers)) return { model: last.model, numbers: numbers.slice() };
  return pack(value, { model: value, numbers: [] });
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
  if (!isRecord(model) || !isRecord(value)) return value === model;
  if (Array.isArray(model)) {
    if (!Array.isArray(value) || value.length !== model.length) return false;
    for (let i = 0; i < model.length; i++) if (!collect(value[i], model[i], numbers)) return false;
    return true;
  }
  let unmatched = Object.keys(value).length;
  for (const key in model) {
    if (!collect(value[key], model[key], numbers)) return false;
    unmatched--;
  }
  return unmatched === 0;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
