import { InputError } from '../core/input-error.js';
import { MAX_DEPTH } from './limits.js';

export interface Hierarchy<Placement> {
  readonly parentOf: (node: number) => number | undefined;
  readonly nameOf: (node: number) => string;
  /** Places a node, given its parent's placement if it has a parent. */
  readonly place: (node: number, parent: Placement | undefined) => Placement;
}

/** Gives a function that places any node, each only once, and refuses a cycle or a chain past the limit. */
export function placer<Placement>({ parentOf, nameOf, place }: Hierarchy<Placement>): (node: number) => Placement {
  const placed = new Map<number, { placement: Placement; depth: number }>();
  return (node) => {
    const unplaced = new Set<number>();
    let at: number | undefined = node;
    for (; at !== undefined && !placed.has(at); at = parentOf(at)) {
      if (unplaced.has(at)) throw new InputError(`the hierarchy has a cycle: "${nameOf(at)}" is its own ancestor`);
      unplaced.add(at);
    }
    let above = at === undefined ? undefined : placed.get(at);
    for (const next of [...unplaced].reverse()) {
      const depth = (above?.depth ?? 0) + 1;
      if (depth > MAX_DEPTH) {
        throw new InputError(`the hierarchy is over the limit of ${MAX_DEPTH} levels at "${nameOf(next)}"`);
      }
      above = { placement: place(next, above?.placement), depth };
      placed.set(next, above);
    }
    return above!.placement;
  };
}
