/** A share of the matrix's trace that is added to its diagonal, so that an unknown which nothing decides stays 0. */
const DAMPING = 1e-13;

/** The `x` that brings `row · x` closest to each row's last entry, by the normal equations. */
export function leastSquares(rows: readonly (readonly number[])[]): number[] {
  const count = rows[0].length - 1;
  const system = Array.from({ length: count }, () => new Float64Array(count + 1));
  for (const row of rows) {
    for (let i = 0; i < count; i++) for (let j = 0; j <= count; j++) system[i][j] += row[i] * row[j];
  }
  const trace = system.reduce((sum, line, i) => sum + line[i], 0);
  for (let i = 0; i < count; i++) system[i][i] += DAMPING * trace;
  // The matrix is positive definite, so Gauss-Jordan elimination needs no pivoting.
  for (let pivot = 0; pivot < count; pivot++) {
    for (let i = 0; i < count; i++) {
      if (i === pivot) continue;
      const factor = system[i][pivot] / system[pivot][pivot];
      for (let j = pivot; j <= count; j++) system[i][j] -= factor * system[pivot][j];
    }
  }
  return system.map((line, i) => line[count] / line[i]);
}
