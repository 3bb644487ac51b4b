/** A rectangle of cells that hold one value, from its south-west cell. */
export interface CellBlock {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  readonly value: number;
}

/** Covers each cell whose value is above 0 once, with few rectangles: each grows east as far as it can, then north. */
export function cellBlocks(width: number, values: ArrayLike<number>): CellBlock[] {
  const left = Int16Array.from(values);
  const blocks: CellBlock[] = [];
  for (let start = 0; start < left.length; start++) {
    const value = left[start];
    if (value <= 0) continue;
    const [column, row] = [start % width, Math.floor(start / width)];
    let [columns, rows] = [1, 0];
    while (column + columns < width && left[start + columns] === value) columns++;
    for (let at = start; at < left.length; at += width, rows++) {
      const run = left.subarray(at, at + columns);
      if (run.some((other) => other !== value)) break;
      run.fill(0);
    }
    blocks.push({ column, row, columns, rows, value });
  }
  return blocks;
}
