/** The largest magnitude in each of `count` equal slices of a song, scaled so that the highest is 1. */
export function waveformPeaks(samples: Float32Array, count: number): Float32Array {
  const peaks = new Float32Array(count);
  let highest = 0;
  for (let i = 0; i < count; i++) {
    const start = Math.floor((i * samples.length) / count);
    const end = Math.max(Math.floor(((i + 1) * samples.length) / count), start + 1);
    let peak = 0;
    for (let n = start; n < end; n++) if (Math.abs(samples[n]) > peak) peak = Math.abs(samples[n]);
    peaks[i] = peak;
    highest = Math.max(highest, peak);
  }
  return highest > 0 ? peaks.map((peak) => peak / highest) : peaks;
}
