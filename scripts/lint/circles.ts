import type { SourceFile } from './source-file.js';

/** Chains of files that lead back to their first. One bad import closes many, so of those that meet, the shortest is given. */
export function importCircles(files: readonly SourceFile[]): string[][] {
  const unvisited = new Map(files.map((file) => [file.path, file]));
  const circles: string[][] = [];
  function visit(path: string, chain: readonly string[]): void {
    if (chain.includes(path)) circles.push([...chain.slice(chain.indexOf(path)), path]);
    const file = unvisited.get(path);
    if (!file) return;
    unvisited.delete(path);
    for (const name of new Set(file.imports.map((each) => each.name))) visit(name, [...chain, path]);
  }
  for (const { path } of files) visit(path, []);
  const shortest: string[][] = [];
  for (const circle of circles.toSorted((a, b) => a.length - b.length)) {
    if (!shortest.flat().some((path) => circle.includes(path))) shortest.push(circle);
  }
  return shortest;
}
