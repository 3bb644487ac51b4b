/**
 * A multilayer perceptron: y = b + Wᵀx in each layer, with max(0, y) between layers.
 * All weights are one flat array. A layer holds its biases, then one row for each input, so the row of an input that is
 * zero, as half of the hidden units are, is never read.
 */
import type { Random } from '../../../core/math/random.js';

/** The last layer starts this much smaller than the others, so that a new network has no strong opinion. */
const OUTPUT_GAIN = 0.05;

/** `sizes` counts the units of each layer, inputs first. */
export function countWeights(sizes: readonly number[]): number {
  return sizes.slice(1).reduce((sum, outputs, layer) => sum + (sizes[layer] + 1) * outputs, 0);
}

/** Uniform with variance 2 / inputs, which keeps the size of the signal from layer to layer. */
export function randomWeights(sizes: readonly number[], random: Random): Float64Array {
  const weights = new Float64Array(countWeights(sizes));
  let at = 0;
  for (let layer = 1; layer < sizes.length; layer++) {
    const reach = Math.sqrt(6 / sizes[layer - 1]) * (layer === sizes.length - 1 ? OUTPUT_GAIN : 1);
    at += sizes[layer];
    for (let i = 0; i < sizes[layer - 1] * sizes[layer]; i++) weights[at++] = random.range(-reach, reach);
  }
  return weights;
}

export class Network {
  /** Fill this, then call `forward`. */
  readonly input: Float64Array;
  /** The slope of the loss against each output. Fill this after `forward`, then call `backward`. */
  readonly outputSlope: Float64Array;
  private readonly values: Float64Array[];
  private readonly slopes: Float64Array[];
  /** For each layer, where its weights start, which of its inputs are not zero, and how many. */
  private readonly starts: number[];
  private readonly active: Int32Array[];
  private readonly activeCounts: Int32Array;

  /** `weights` is not copied, so an optimiser may change it in place. */
  constructor(
    sizes: readonly number[],
    private readonly weights: Float64Array,
  ) {
    this.values = sizes.map((size) => new Float64Array(size));
    this.slopes = sizes.map((size) => new Float64Array(size));
    this.starts = sizes.map((_, layer) => countWeights(sizes.slice(0, layer + 1)));
    this.active = sizes.map((size) => new Int32Array(size));
    this.activeCounts = new Int32Array(sizes.length);
    this.input = this.values[0];
    this.outputSlope = this.slopes[sizes.length - 1];
  }

  /** The outputs, in an array that the next call overwrites. */
  forward(): Float64Array {
    const { weights, values } = this;
    for (let layer = 0; layer < values.length - 1; layer++) {
      const x = values[layer];
      const y = values[layer + 1];
      const active = this.active[layer];
      const width = y.length;
      const start = this.starts[layer];
      let count = 0;
      for (let i = 0; i < x.length; i++) if (layer === 0 ? x[i] !== 0 : x[i] > 0) active[count++] = i;
      this.activeCounts[layer] = count;

      for (let j = 0; j < width; j++) y[j] = weights[start + j];
      const rows = start + width;
      let k = 0;
      // Four rows a pass: loading and storing y costs as much as the products do.
      for (; k + 3 < count; k += 4) {
        const a = x[active[k]];
        const b = x[active[k + 1]];
        const c = x[active[k + 2]];
        const d = x[active[k + 3]];
        const rowA = rows + active[k] * width;
        const rowB = rows + active[k + 1] * width;
        const rowC = rows + active[k + 2] * width;
        const rowD = rows + active[k + 3] * width;
        for (let j = 0; j < width; j++) {
          y[j] += a * weights[rowA + j] + b * weights[rowB + j] + c * weights[rowC + j] + d * weights[rowD + j];
        }
      }
      for (; k < count; k++) {
        const a = x[active[k]];
        const row = rows + active[k] * width;
        for (let j = 0; j < width; j++) y[j] += a * weights[row + j];
      }
    }
    return values[values.length - 1];
  }

  /** Adds to `gradient` the slope of the loss against each weight, for the last `forward`. */
  backward(gradient: Float64Array): void {
    const { weights, values, slopes } = this;
    const last = values.length - 1;
    for (let j = 0; j < values[last].length; j++) this.active[last][j] = j;
    this.activeCounts[last] = values[last].length;

    for (let layer = last - 1; layer >= 0; layer--) {
      const x = values[layer];
      const dx = slopes[layer];
      const dy = slopes[layer + 1];
      const inputs = this.active[layer];
      const outputs = this.active[layer + 1];
      const inputCount = this.activeCounts[layer];
      const outputCount = this.activeCounts[layer + 1];
      const start = this.starts[layer];
      for (let m = 0; m < outputCount; m++) gradient[start + outputs[m]] += dy[outputs[m]];
      for (let k = 0; k < inputCount; k++) {
        const i = inputs[k];
        const value = x[i];
        const row = start + (i + 1) * dy.length;
        for (let m = 0; m < outputCount; m++) gradient[row + outputs[m]] += value * dy[outputs[m]];
        if (layer === 0) continue;
        let slope = 0;
        for (let m = 0; m < outputCount; m++) slope += weights[row + outputs[m]] * dy[outputs[m]];
        dx[i] = slope;
      }
    }
  }
}
