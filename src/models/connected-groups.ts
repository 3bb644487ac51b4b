/**
 * Groups the items that are linked, directly or through others, by union-find. `findLinks` calls `link` with the
 * indices of each two that belong together. The groups, and the items in each, keep the order of `items`.
 */
export function connectedGroups<T>(
  items: readonly T[],
  findLinks: (link: (a: number, b: number) => void) => void,
): T[][] {
  const parents = items.map((_, i) => i);
  const root = (item: number): number => {
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  };
  findLinks((a, b) => (parents[root(a)] = root(b)));
  const groups = new Map<number, T[]>();
  items.forEach((item, i) => {
    if (!groups.get(root(i))?.push(item)) groups.set(root(i), [item]);
  });
  return [...groups.values()];
}
