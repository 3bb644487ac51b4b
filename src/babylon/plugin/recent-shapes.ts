/** Scenes make one hull or mesh again for each clone and instance. Building it takes far longer than knowing it again. */
import type { Scene } from '@babylonjs/core/scene.js';
import { sameData } from '../../physics/same-data.js';
import { checkShape } from '../../physics/shape-checks.js';
import type { HullShape, MeshShape, Shape } from '../../physics/shape.js';

/** How many a scene remembers, and the most coordinates of each. They stay in memory after their last use. */
const [MOST_SHAPES, MOST_COORDINATES] = [16, 30_000];

const recent = new WeakMap<Scene, readonly { readonly given: Shape; readonly checked: Shape }[]>();

/** As `checkShape`, but gives the very same shape for the same numbers. */
export function checkSharedShape(field: string, given: HullShape | MeshShape, scene: Scene): Shape {
  if ((given.type === 'hull' ? given.points : given.positions).length > MOST_COORDINATES)
    return checkShape(field, given);
  const known = recent.get(scene) ?? [];
  const entry = known.find((each) => sameData(each.given, given)) ?? { given, checked: checkShape(field, given) };
  recent.set(scene, [entry, ...known.filter((each) => each !== entry)].slice(0, MOST_SHAPES));
  return entry.checked;
}
