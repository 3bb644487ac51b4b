import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { createAdamState, descend } from './adam.js';
import { countWeights, Network, randomWeights } from './network.js';

describe('the network', () => {
  it('computes a case worked by hand', () => {
    // Hidden: 1 + 2*3 - 4 = 3, and -1 - 3 + 0.5*4 = -2, which is cut to 0. Output: 0.5 + 10*3.
    const network = new Network([2, 2, 1], Float64Array.of(1, -1, 2, -1, -1, 0.5, 0.5, 10, 100));
    network.input.set([3, 4]);
    expect([...network.forward()]).toEqual([30.5]);
  });

  it.each([1, 2, 3])('has the gradient that finite differences give, seed %i', (seed) => {
    const random = new Random(seed);
    const sizes = [11, 14, 9, 3];
    const weights = Float64Array.from({ length: countWeights(sizes) }, () => random.range(-1, 1));
    const network = new Network(sizes, weights);
    network.input.set(Array.from({ length: 11 }, (_, i) => (i % 5 === 0 ? 0 : random.range(-1, 1))));
    const loss = () => network.forward().reduce((sum, y) => sum + (y * y) / 2, 0);
    const gradient = new Float64Array(weights.length);
    network.outputSlope.set(network.forward());
    network.backward(gradient);
    expect(gradient.filter((slope) => slope !== 0).length).toBeGreaterThan(50);
    weights.forEach((weight, i) => {
      weights[i] = weight + 1e-6;
      const above = loss();
      weights[i] = weight - 1e-6;
      const below = loss();
      weights[i] = weight;
      expect(gradient[i]).toBeCloseTo((above - below) / 2e-6, 5);
    });
  });
});

describe('Adam', () => {
  it('first steps by the rate, whatever the size of the gradient', () => {
    const state = createAdamState(new Float64Array(3));
    descend(state, Float64Array.of(1000, -0.5, 0), 0.1);
    [-0.1, 0.1, 0].forEach((weight, i) => expect(state.weights[i]).toBeCloseTo(weight, 6));
  });

  it('teaches a network exclusive or', () => {
    const sizes = [2, 16, 1];
    const state = createAdamState(randomWeights(sizes, new Random(1)));
    const network = new Network(sizes, state.weights);
    const gradient = new Float64Array(state.weights.length);
    const error = (bits) => {
      network.input.set([bits & 1, bits >> 1]);
      return network.forward()[0] - ((bits & 1) ^ (bits >> 1));
    };
    for (let step = 0; step < 500; step++) {
      for (let bits = 0; bits < 4; bits++) {
        network.outputSlope[0] = error(bits);
        network.backward(gradient);
      }
      descend(state, gradient, 0.01);
    }
    for (let bits = 0; bits < 4; bits++) expect(Math.abs(error(bits))).toBeLessThan(0.01);
  });
});
