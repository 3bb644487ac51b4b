/**
 * The Adam optimiser. With g the gradient, m and v running means of g and g², and t the number of steps:
 * w -= rate * (m / (1 - β₁ᵗ)) / (sqrt(v / (1 - β₂ᵗ)) + ε)
 */
import { exp } from '../../../core/math/elementary.js';

/** -ln β: the means forget over about 10 steps and about 500. */
const MEAN_DECAY = 0.1;
const SQUARE_DECAY = 0.002;
/** ε. Keeps a weight whose gradient is next to nothing from taking full steps. */
const GRADIENT_FLOOR = 1e-7;

/** A network's weights with the optimiser's memory of them. */
export interface AdamState {
  readonly weights: Float64Array;
  readonly mean: Float64Array;
  readonly square: Float64Array;
  steps: number;
}

export function createAdamState(weights: Float64Array): AdamState {
  return { weights, mean: new Float64Array(weights.length), square: new Float64Array(weights.length), steps: 0 };
}

/** Takes one step downhill, and clears `gradient` for the next. */
export function descend(state: AdamState, gradient: Float64Array, rate: number): void {
  const { weights, mean, square } = state;
  const steps = ++state.steps;
  const meanShare = 1 - exp(-MEAN_DECAY);
  const squareShare = 1 - exp(-SQUARE_DECAY);
  const stride = rate / (1 - exp(-MEAN_DECAY * steps));
  const squareScale = 1 / (1 - exp(-SQUARE_DECAY * steps));
  for (let i = 0; i < weights.length; i++) {
    mean[i] += meanShare * (gradient[i] - mean[i]);
    square[i] += squareShare * (gradient[i] * gradient[i] - square[i]);
    weights[i] -= (stride * mean[i]) / (Math.sqrt(square[i] * squareScale) + GRADIENT_FLOOR);
  }
  gradient.fill(0);
}
