/** An unbroken stretch of a closed list. `last` passes the list's end if the stretch does. */
export interface Run {
  readonly first: number;
  readonly last: number;
}

/** The stretches of the indices below `count` for which `holds` is true. The last index joins the first. */
export function runsOf(count: number, holds: (index: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (let first = 0; first < count; first++) {
    if (!holds(first)) continue;
    let last = first;
    while (last + 1 < count && holds(last + 1)) last++;
    runs.push({ first, last });
    first = last;
  }
  const [head, tail] = [runs[0], runs[runs.length - 1]];
  if (runs.length < 2 || head.first > 0 || tail.last < count - 1) return runs;
  return [...runs.slice(1, -1), { first: tail.first, last: count + head.last }];
}
