import type { ModelMesh } from '../../models/model.js';

/** A render mesh with its levels of detail, finest first. */
export type RenderGroup = readonly ModelMesh[];

const LEVEL = /[-_ .]LOD[-_ ]?(\d+)(?=(?:\.\d{3,})?$)/i;
/** What Blender adds to the name of a copy. */
const COPY = /\.\d{3,}$/;
/** The number of one collider among several, which may stand before a copy's mark. */
const NUMBER = /[-_ ]\d+(?=(?:\.\d{3,})?$)/;
/** The same, where Maya's OBJ goes on to list the groups that hold the mesh: `UBX_Crate_00 Props`. */
const NUMBER_BEFORE_GROUPS = /_\d+(?= )/;

export function withoutLevel(name: string): string {
  return name.replace(LEVEL, '');
}

/** Meshes that merely share a name stay apart: they are instances, not levels. */
export function groupLevels(meshes: readonly ModelMesh[]): RenderGroup[] {
  const groups: ModelMesh[][] = [];
  const latest = new Map<string, ModelMesh[]>();
  for (const mesh of meshes) {
    const group = latest.get(withoutLevel(mesh.name));
    if (group?.every(({ name }) => name !== mesh.name)) group.push(mesh);
    else {
      groups.push([mesh]);
      latest.set(withoutLevel(mesh.name), groups[groups.length - 1]);
    }
  }
  return groups.map((group) => group.toSorted((a, b) => level(a) - level(b)));
}

function level({ name }: ModelMesh): number {
  return Number(LEVEL.exec(name)?.[1] ?? -1);
}

/**
 * Finds the render mesh that a collision node's name means. The least tidying wins, so `Tree_01` is the mesh
 * `Tree_01` if there is one, and otherwise the second collider of `Tree`.
 */
export function ownerFinder(
  groups: readonly RenderGroup[],
): (remainders: readonly string[]) => RenderGroup | undefined {
  const spellings = [
    (name: string): string => withoutLevel(name),
    (name: string): string => withoutLevel(name).toLowerCase(),
    (name: string): string => withoutLevel(name).toLowerCase().replace(COPY, ''),
  ];
  const indexes = spellings.map((spell) => new Map(groups.toReversed().map((group) => [spell(group[0].name), group])));
  return (remainders) => {
    for (const name of remainders.flatMap((remainder) => tidyings(remainder))) {
      const plain = withoutLevel(name);
      const owner = indexes[0].get(plain) ?? indexes[1].get(plain.toLowerCase()) ?? indexes[2].get(plain.toLowerCase());
      if (owner) return owner;
    }
    return undefined;
  };
}

function tidyings(name: string): string[] {
  const original = name.replace(COPY, '');
  return [
    name,
    original,
    name.replace(NUMBER, ''),
    withoutLevel(original).replace(NUMBER, ''),
    name.replace(NUMBER_BEFORE_GROUPS, ''),
  ];
}
