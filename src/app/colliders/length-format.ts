const UNITS = [
  ['km', 1000],
  ['m', 1],
  ['cm', 0.01],
] as const;

/** Three figures, in the largest unit that the length fills. */
export function formatLength(metres: number): string {
  const [unit, size] = UNITS.find(([, each]) => metres >= each) ?? ['mm', 0.001];
  return `${Number((metres / size).toPrecision(3))} ${unit}`;
}
