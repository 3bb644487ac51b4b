export const TAU = 2 * Math.PI;

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** Rises from 0 at `low` to 1 at `high`, with zero slope at both ends. */
export function smoothstep(low: number, high: number, value: number): number {
  const t = clamp((value - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

export function radians(angle: number): number {
  return (angle * Math.PI) / 180;
}

export function degrees(angle: number): number {
  return (angle * 180) / Math.PI;
}

/** What is left of `value` after taking away whole periods: from 0 up to `period`. */
export function withinPeriod(value: number, period: number): number {
  const rest = value - period * Math.floor(value / period);
  return rest > 0 && rest < period ? rest : 0;
}

/** What is left of `value` after taking away the nearest multiple of `period`. */
export function shortWay(value: number, period: number): number {
  return value - period * Math.round(value / period);
}

/** To a number of parts in one. Adding zero turns -0 into 0, which is how it reads back from a file. */
export function roundTo(value: number, parts: number): number {
  return Math.round(value * parts) / parts + 0;
}
