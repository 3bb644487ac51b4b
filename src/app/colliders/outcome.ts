/** Everything that the page shows of a model under one set of settings, made ready in the worker. */
import type { ColliderSet, PlacedShape } from '../../colliders/collider.js';
import type { FaultyCollider } from '../../colliders/scaling/faulty-scaling.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { rgb } from '../render/palette.js';
import type { Rgb } from '../render/palette.js';
import { extentOf, outerPoints } from './extent.js';
import type { Extent } from './extent.js';
import { outside } from './gap.js';
import { GAP_CSS, KINDS } from './kind-colors.js';
import { formatLength } from './length-format.js';
import { facesOf, SurfaceBuilder } from './surfaces.js';
import type { Surface } from './surfaces.js';
import type { Settings } from './workshop-settings.js';

const CLAY: Rgb = [0.72, 0.68, 0.7];

/** The colliders as Unreal 4.27 would have them. */
export interface Faults {
  readonly colliders: readonly PlacedShape[];
  /** For each of the right colliders, what goes wrong with it, if anything. */
  readonly notes: readonly (string | null)[];
  /** The greatest distance between a faulty surface and the right one, in metres. */
  readonly gap: number;
}

export interface Outcome {
  readonly settings: Settings;
  readonly set: ColliderSet;
  readonly faulty: Faults | null;
  /** Of the model and its colliders together. The surfaces lie about its centre. */
  readonly extent: Extent;
  /** Of the render meshes, or of the colliders where there are none. */
  readonly modelExtent: Extent;
  /** Nodes are numbered through the render meshes and then the colliders. */
  readonly surfaces: {
    readonly model: Surface;
    readonly colliders: Surface;
    readonly faulty?: Surface;
    readonly gap?: Surface;
  };
}

function shells(shapes: readonly (PlacedShape | null)[], origin: Vec3, firstNode: number): Surface {
  const builder = new SurfaceBuilder(origin);
  shapes.forEach((placed, i) => placed && builder.use(rgb(KINDS[placed.shape.type].css), firstNode + i).shape(placed));
  return builder.finish();
}

/** The skin of the space that lies in one of the two shapes and not in the other. */
function gapSurface(comparison: readonly FaultyCollider[], origin: Vec3, firstNode: number): Surface {
  const builder = new SurfaceBuilder(origin);
  comparison.forEach(({ right, faulty, fault }, i) => {
    if (fault === null) return;
    const [a, b] = [facesOf(right), faulty ? facesOf(faulty) : []];
    builder.use(rgb(GAP_CSS), firstNode + i);
    for (const part of [...outside(a, b), ...outside(b, a)]) builder.polygon(part, false);
  });
  return builder.finish();
}

function faultsOf(comparison: readonly FaultyCollider[]): Faults {
  return {
    colliders: comparison.flatMap(({ faulty }) => faulty ?? []),
    notes: comparison.map(({ fault, gap }) => fault && `In Unreal 4.27 it is up to ${formatLength(gap)} out. ${fault}`),
    gap: comparison.reduce((most, { gap }) => Math.max(most, gap), 0),
  };
}

export function describeOutcome(
  settings: Settings,
  set: ColliderSet,
  comparison: readonly FaultyCollider[] | null,
): Outcome {
  const drawn = set.renderMeshes.map(({ positions }) => positions);
  const extent = extentOf([...drawn, ...set.colliders.map(outerPoints)]);
  const [origin, firstCollider] = [extent.center, set.renderMeshes.length];
  const model = new SurfaceBuilder(origin);
  set.renderMeshes.forEach((mesh, node) => model.use(CLAY, node).mesh(mesh));
  return {
    settings,
    set,
    faulty: comparison && faultsOf(comparison),
    extent,
    modelExtent: drawn.length > 0 ? extentOf(drawn) : extent,
    surfaces: {
      model: model.finish(),
      colliders: shells(set.colliders, origin, firstCollider),
      ...(comparison && {
        faulty: shells(
          comparison.map(({ faulty }) => faulty),
          origin,
          firstCollider,
        ),
        gap: gapSurface(comparison, origin, firstCollider),
      }),
    },
  };
}
