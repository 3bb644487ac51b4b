/** Makes nodes of an OBJ's `o` and `g` lines, which every exporter uses in its own way. */
import { connectedGroups } from './connected-groups.js';
import * as affine from './affine.js';
import type { Geometry } from './geometry.js';
import type { ModelNode } from './node-tree.js';

/** The faces that follow an `o` or `g` line. */
export interface Run {
  /** One for each `o` line, so two objects may have one name. */
  readonly object: { readonly name: string };
  /** One name, or a list of them. */
  readonly group: string;
  /** As `triangulate` takes them. */
  readonly corners: number[];
}

/** The format's own name for faces outside any group. */
const UNNAMED = 'default';
/** Shorter than this, the start of a name is a mark such as the SM of `SM_Crate`, and names nothing. */
const MIN_NAME_LENGTH = 3;
/** Of a row of empty groups, only so many are looked at. */
const MAX_HEADINGS = 3;

/** Blender names meshes by `o` and may add a `g` for each material. Maya and 3ds Max name them by `g`. */
export function objNodes(
  runs: readonly Run[],
  coordinates: readonly number[],
  geometryOf: (name: string, corners: readonly number[]) => Geometry,
): ModelNode[] {
  const filled = underHeadings(runs);
  const objects = groupBy(filled, ({ object }) => object);
  const namesOf = listReader(filled.map(({ group }) => group));
  const nodes: ModelNode[] = [];
  const add = (node: Pick<ModelNode, 'name' | 'aliases' | 'parent' | 'submesh'>, faces: readonly Run[]): ModelNode => {
    const corners = faces.flatMap((run) => run.corners);
    const transform = affine.IDENTITY;
    const instances = corners.length > 0 ? [[{ geometry: geometryOf(node.name, corners), transform }]] : [];
    nodes.push({ ...node, index: nodes.length, world: transform, instances });
    return nodes[nodes.length - 1];
  };

  for (const [{ name }, own] of objects) {
    const groups = [...groupBy(own, ({ group }) => group).values()].flatMap((same) => touching(same, coordinates));
    const named = (group: string): Pick<ModelNode, 'name' | 'aliases'> => {
      if (group === '') return { name: name || UNNAMED };
      return name === '' ? { aliases: objectNames(group), ...namesOf(group) } : namesOf(group);
    };
    const parent = name === '' ? undefined : add({ name, aliases: objectNames(name) }, []);
    const materials = objects.size > 1 || groups.length === 1 || own.every(({ group }) => group.startsWith(name));
    const submesh = parent && materials ? true : undefined;
    for (const faces of groups) add({ ...named(faces[0].group), parent, submesh }, faces);
  }
  return nodes;
}

/**
 * The runs that have faces. Told to write objects as groups, Blender opens each with an empty `g Object_MeshData`, and
 * its `g Object_Material` lines follow. That heading then stands for an `o`.
 */
function underHeadings(runs: readonly Run[]): Run[] {
  let headings: Run['object'][] = [];
  return runs.flatMap((run, i) => {
    if (run.corners.length === 0) {
      if (runs[i - 1]?.corners.length > 0) headings = [];
      if (headings.length < MAX_HEADINGS) headings.push({ name: run.group });
      return [];
    }
    const opens = ({ name }: Run['object']): boolean =>
      name.includes('_') && [name, ...objectNames(name)].some((stem) => run.group.startsWith(`${stem}_`));
    const object = run.object.name === '' && headings.every(({ name }) => name !== run.group) && headings.find(opens);
    return [object ? { ...run, object } : run];
  });
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** A group that is taken up again goes on from a corner of its own. Otherwise it is another thing of the same name. */
function touching(runs: readonly Run[], coordinates: readonly number[]): Run[][] {
  if (runs.length === 1 || runs[0].group === '') return [[...runs]];
  const owners = new Map<string, Run>();
  return connectedGroups(runs, (link) => {
    const numbers = new Map(runs.map((run, number) => [run, number]));
    runs.forEach((run, number) => {
      for (const corner of run.corners) {
        const at = 3 * (corner < 0 ? ~corner : corner);
        const point = coordinates.slice(at, at + 3).join();
        link(number, numbers.get(owners.get(point) ?? run)!);
        owners.set(point, run);
      }
    });
  });
}

/** `g Crate Props` puts faces in two groups, in no fixed order. The mesh's own name is the one that fewest lists share. */
function listReader(lists: readonly string[]): (list: string) => Pick<ModelNode, 'name' | 'aliases'> {
  const wordsOf = (list: string): string[] => [...new Set(list.split(/\s+/))];
  const uses = groupBy([...new Set(lists)].flatMap(wordsOf), (word) => word);
  const count = (word: string): number => uses.get(word)!.length;
  return (list) => {
    const words = wordsOf(list).toSorted((a, b) => count(a) - count(b));
    if (words.length === 1) return { name: list };
    const own = words.filter((word) => count(word) === count(words[0]));
    return { name: own.length === words.length ? list : own.join(' '), aliases: [...own, list] };
  };
}

/** Blender 2 writes `Object_MeshData`, and either half may hold underscores. */
function objectNames(name: string): string[] {
  const cuts = [...name.matchAll(/_(?!\d+$)/g)].map(({ index }) => name.slice(0, index));
  return cuts.filter((cut) => cut.length >= MIN_NAME_LENGTH).reverse();
}
