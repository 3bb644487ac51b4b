import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Collider } from './collider.js';
import { fit, type FitKind, type FitOptions } from './fitting/fit.js';
import { PREFIX_FOR_KIND } from './naming/prefixes.js';
import { withoutLevel, type RenderGroup } from './naming/render-groups.js';
import { scaleShape } from './scaling/scaled-shape.js';

/** Colliders for each render mesh, made from its finest level of detail. */
export function fittedColliders(
  groups: readonly RenderGroup[],
  kind: FitKind | 'triangles',
  options: FitOptions = {},
): Collider[] {
  // The numbers run on through meshes of one name, so that no two colliders share theirs.
  const counts = new Map<string, number>();
  const numbered = (stem: string): string => {
    const number = counts.get(stem) ?? 0;
    counts.set(stem, number + 1);
    return `${stem}_${String(number).padStart(2, '0')}`;
  };
  return groups.flatMap((group, done): Collider[] => {
    const [finest] = group;
    const owner = {
      mesh: finest.name,
      meshes: group.map(({ name }) => name),
      node: finest.node,
      instance: finest.instance,
    };
    if (kind === 'triangles') {
      const shape = {
        type: 'mesh',
        positions: Array.from(finest.positions),
        indices: Array.from(finest.indices),
      } as const;
      const placed = { shape, position: vec3.ZERO, rotation: quat.IDENTITY };
      return [
        {
          name: finest.name,
          ...owner,
          kind: 'mesh',
          ...placed,
          source: kind,
          explanation: 'The triangles of the mesh.',
        },
      ];
    }
    const onProgress = (share: number): void => options.onProgress?.((done + share) / groups.length);
    const { pieces, volume, hullVolume } = fit(kind, finest, { ...options, onProgress });
    return pieces.map((piece) => ({
      name: `${PREFIX_FOR_KIND[piece.shape.type]}_${numbered(withoutLevel(finest.name))}`,
      ...owner,
      kind: piece.shape.type,
      // A scale of 1 puts a fit in the same form as an imported shape: a box's axes in order, a hull at the origin.
      ...scaleShape(piece, [1, 1, 1]),
      source: 'fit',
      explanation: `Fitted as ${kind}, with ${Math.round((100 * volume) / hullVolume)}% of the volume of the mesh's hull.`,
      fit: { kind, volume, hullVolume },
    }));
  });
}
