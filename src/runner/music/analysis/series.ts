/** Arithmetic on evenly spaced values. */

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The value at a fractional index, and 0 beyond the ends. */
export function valueAt(values: Float32Array, position: number): number {
  const i = Math.floor(position);
  if (i < 0 || i + 1 >= values.length) return 0;
  return values[i] + (position - i) * (values[i + 1] - values[i]);
}

/** The mean of the values within `reach` places of each. */
export function movingMean(values: Float32Array, reach: number): Float32Array {
  const totals = new Float64Array(values.length + 1);
  for (let i = 0; i < values.length; i++) totals[i + 1] = totals[i] + values[i];
  const means = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const start = Math.max(i - reach, 0);
    const end = Math.min(i + reach + 1, values.length);
    means[i] = (totals[end] - totals[start]) / (end - start);
  }
  return means;
}

export function weightedSum(series: readonly Float32Array[], weights: readonly number[]): Float32Array {
  const total = new Float32Array(series[0].length);
  series.forEach((values, k) => {
    for (let i = 0; i < total.length; i++) total[i] += weights[k] * values[i];
  });
  return total;
}

export function movingMax(values: Float32Array, reach: number): Float32Array {
  return values.map((_, i) => {
    let most = -Infinity;
    const end = Math.min(i + reach + 1, values.length);
    for (let k = Math.max(i - reach, 0); k < end; k++) if (values[k] > most) most = values[k];
    return most;
  });
}
