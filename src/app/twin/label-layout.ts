/** Keeps labels whole and apart. Lengths are CSS pixels from the top left. */
import { clamp } from '../../core/math/scalar.js';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Between two labels, and between a label and the edge of its view. */
const GAP = 2;

function overlap(a: Box, b: Box): boolean {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

/** Each box is moved inside `view`, and then above those before it that it would cover, or below them if it must. */
export function arrangeLabels(wanted: readonly Box[], view: Box): Box[] {
  const placed: Box[] = [];
  for (const { width, height, ...corner } of wanted) {
    const left = clamp(corner.left, view.left + GAP, view.left + view.width - width - GAP);
    const [highest, lowest] = [view.top + GAP, view.top + view.height - height - GAP];
    const start = clamp(corner.top, highest, lowest);
    const above = placed.map(({ top }) => top - height - GAP).filter((top) => top < start && top >= highest);
    const below = placed.map((box) => box.top + box.height + GAP).filter((top) => top > start && top <= lowest);
    const tops = [start, ...above.toSorted((a, b) => b - a), ...below.toSorted((a, b) => a - b)];
    const choices = tops.map((top) => ({ left, top, width, height }));
    placed.push(choices.find((box) => !placed.some((other) => overlap(box, other))) ?? choices[0]);
  }
  return placed;
}
