import type { Convex } from './convex.js';

/** A box as plain numbers. A ray among thousands of boxes spends its time fetching them, and these are fetched at once. */
export const enum BoxRecord {
  Origin = 0,
  /** Three unit vectors, one after another. */
  Axes = 3,
  Half = 12,
  Size = 15,
}

export function writeBox({ frame, half }: Convex, out: Float64Array, at: number): void {
  frame.origin.write(out, at + BoxRecord.Origin);
  for (let i = 0; i < 3; i++) frame.axis(i).write(out, at + BoxRecord.Axes + 3 * i);
  half.write(out, at + BoxRecord.Half);
}
