import type { ModelMesh } from '../../models/model.js';
import { readPrefix } from './prefixes.js';

/** A render mesh with its levels of detail, finest first. */
export type RenderGroup = readonly ModelMesh[];

const LEVEL = /[-_ .]LOD[-_ ]?(\d+)(?=(?:\.\d{3,})?$)/i;
/** What Blender adds to the name of a copy. */
const COPY = /\.\d{3,}$/;
/** The number of one collider among several, which may stand before a copy's mark. */
const NUMBER = /[-_ ]\d+(?=(?:\.\d{3,})?$)/;

export function withoutLevel(name: string): string {
  return name.replace(LEVEL, '');
}

/** Meshes that merely share a name stay apart: they are instances, not levels. */
export function groupLevels(meshes: readonly ModelMesh[]): RenderGroup[] {
  const groups: ModelMesh[][] = [];
  const instances = new Map<string, ModelMesh[][]>();
  const seen = new Map<string, number>();
  for (const mesh of meshes) {
    const same = instances.get(withoutLevel(mesh.name)) ?? [];
    const instance = seen.get(mesh.name) ?? 0;
    if (instance === same.length) groups.push((same[instance] = []));
    same[instance].push(mesh);
    instances.set(withoutLevel(mesh.name), same);
    seen.set(mesh.name, instance + 1);
  }
  return groups.map((group) => group.toSorted((a, b) => level(a) - level(b)));
}

function level({ name }: ModelMesh): number {
  return Number(LEVEL.exec(name)?.[1] ?? -1);
}

const SPELLINGS = [
  (name: string): string => withoutLevel(name),
  (name: string): string => withoutLevel(name).toLowerCase(),
  (name: string): string => withoutLevel(name).toLowerCase().replace(COPY, ''),
];

/** Gives the groups that the first of some names to match anything may mean, in their order. */
function matcher(
  groups: readonly RenderGroup[],
  namesOf: (mesh: ModelMesh) => readonly string[],
): (names: readonly string[]) => RenderGroup[] {
  const indexes = SPELLINGS.map((spell) => {
    const index = new Map<string, RenderGroup[]>();
    for (const group of groups) {
      for (const key of new Set(namesOf(group[0]).map(spell)))
        if (!index.get(key)?.push(group)) index.set(key, [group]);
    }
    return index;
  });
  return (names) => {
    for (const name of names.flatMap(tidyings).map(withoutLevel)) {
      const found = indexes[0].get(name) ?? indexes[1].get(name.toLowerCase()) ?? indexes[2].get(name.toLowerCase());
      if (found) return found;
    }
    return [];
  };
}

/**
 * Finds the render mesh that a collision mesh's name means. The least tidying wins, so `Tree_01` is the mesh `Tree_01`
 * if there is one, and otherwise the second collider of `Tree`. Aliases count only where names fail.
 */
export function ownerFinder(
  groups: readonly RenderGroup[],
): (collider: Pick<ModelMesh, 'name' | 'aliases'>) => RenderGroup | undefined {
  const byName = matcher(groups, ({ name }) => [name]);
  const byAlias = matcher(groups, ({ aliases = [] }) => aliases);
  const remaindersOf = (name: string): readonly string[] => readPrefix(name)?.remainders ?? [];
  return ({ name, aliases = [] }) => {
    const [own, others] = [remaindersOf(name), aliases.flatMap(remaindersOf)];
    const owner = byName(own).at(0) ?? byAlias(own).at(0) ?? byName(others).at(0);
    if (owner) return owner;
    const likely = byAlias(others);
    return likely.every(([mesh]) => mesh.name === likely[0][0].name) ? likely.at(0) : undefined;
  };
}

function tidyings(name: string): string[] {
  const original = name.replace(COPY, '');
  return [name, original, name.replace(NUMBER, ''), withoutLevel(original).replace(NUMBER, '')];
}
