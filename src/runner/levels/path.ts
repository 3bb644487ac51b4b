/** The way through a level that the generator had in mind. It is no part of the level, so no pilot sees it. */
import { lerp } from '../../core/math/scalar.js';
import { intervalOf } from '../../core/math/table.js';

export interface LevelPath {
  /** Rising. The path is straight between its points. */
  readonly times: number[];
  readonly xs: number[];
  /** The times at which to jump. */
  readonly jumps: number[];
}

export function pathX({ times, xs }: LevelPath, time: number): number {
  const last = times.length - 1;
  if (time <= times[0]) return xs[0];
  if (time >= times[last]) return xs[last];
  const i = intervalOf(times, time);
  return lerp(xs[i], xs[i + 1], (time - times[i]) / (times[i + 1] - times[i]));
}

/** The least and greatest x over a stretch of time. */
export function pathSpan(path: LevelPath, from: number, to: number): [low: number, high: number] {
  const xs = [pathX(path, from), pathX(path, to)];
  for (let i = path.times.length - 1; i >= 0 && path.times[i] > from; i--) if (path.times[i] < to) xs.push(path.xs[i]);
  return [Math.min(...xs), Math.max(...xs)];
}
