declare module 'fourier-transform' {
  /** The magnitudes of the first half of the spectrum. The result is overwritten by the next call. */
  export default function magnitudes(input: ArrayLike<number>): Float64Array;
  export function fft(input: ArrayLike<number>): [re: Float64Array, im: Float64Array];
  export function ifft(re: Float64Array, im: Float64Array): Float64Array;
}
