/** In seconds, for a level with too few beats to have a tempo. */
const USUAL_BEAT = 0.5;

/** Beats since the first, with the fraction. Before the first and after the last, the nearest interval carries on. */
export function beatPhase(beats: readonly number[], time: number): number {
  if (beats.length < 2) return (time - (beats.at(0) ?? 0)) / USUAL_BEAT;
  let [low, high] = [0, beats.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (beats[middle] <= time) low = middle;
    else high = middle;
  }
  return low + (time - beats[low]) / (beats[high] - beats[low]);
}
