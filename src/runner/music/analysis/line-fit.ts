export interface Line {
  readonly slope: number;
  readonly intercept: number;
}

/** The weighted least-squares line through the points `(xs[i], ys[i])`. */
export function fitLine(xs: readonly number[], ys: readonly number[], weights?: readonly number[]): Line {
  const mean = (term: (i: number) => number): number => {
    let sum = 0;
    let total = 0;
    for (let i = 0; i < xs.length; i++) {
      const weight = weights?.[i] ?? 1;
      sum += weight * term(i);
      total += weight;
    }
    return sum / total;
  };
  const x = mean((i) => xs[i]);
  const y = mean((i) => ys[i]);
  const slope = mean((i) => (xs[i] - x) * (ys[i] - y)) / mean((i) => (xs[i] - x) * (xs[i] - x));
  return { slope, intercept: y - slope * x };
}
