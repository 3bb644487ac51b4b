import type { ColliderSet } from '../../colliders/collider.js';

/** The volume of all fits over that of their meshes' convex hulls, or `null` if nothing was fitted. */
export function volumeRatio({ colliders }: ColliderSet): number | null {
  // Every piece of a decomposition carries the figures of the whole.
  const fits = [
    ...new Map(colliders.flatMap(({ mesh, name, fit }) => (fit ? [[mesh ?? name, fit] as const] : []))).values(),
  ];
  if (fits.length === 0) return null;
  return fits.reduce((sum, fit) => sum + fit.volume, 0) / fits.reduce((sum, fit) => sum + fit.hullVolume, 0);
}
