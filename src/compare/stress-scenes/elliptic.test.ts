import { describe, expect, it } from 'vitest';
import { ellipticK, jacobi } from './elliptic.js';

/** The incomplete integral of the first kind, by the midpoint rule. */
function integral(amplitude: number, m: number) {
  const parts = 20_000;
  let sum = 0;
  for (let i = 0; i < parts; i++) sum += 1 / Math.sqrt(1 - m * Math.sin((amplitude * (i + 0.5)) / parts) ** 2);
  return (sum * amplitude) / parts;
}

describe.each([0, 0.01, 0.3, 0.9, 0.9999])('elliptic functions at m = %f', (m) => {
  it('gives the complete integral', () => {
    expect(ellipticK(m)).toBeCloseTo(integral(Math.PI / 2, m), 9);
  });

  it.each([0, 0.4, 2, -7])('inverts the integral up to %f', (amplitude) => {
    const { sn, cn } = jacobi(integral(amplitude, m), m);
    expect(sn).toBeCloseTo(Math.sin(amplitude), 6);
    expect(cn).toBeCloseTo(Math.cos(amplitude), 6);
  });
});
