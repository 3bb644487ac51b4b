import type { Vec3 } from '../core/math/vec3.js';
import { checkChoice } from '../core/checks.js';
import { warning, type Collider, type ColliderSet, type ColliderWarning } from './collider.js';
import { declaredColliders, declaringNodes } from './declared/declared-colliders.js';
import { fittedColliders } from './fitted-colliders.js';
import { FIT_KINDS, type FitKind, type FitOptions } from './fitting/fit.js';
import type { Model } from '../models/model.js';
import { readPrefix, unrealPrefix } from './naming/prefixes.js';
import { groupLevels } from './naming/render-groups.js';
import { authoredColliders } from './recognition/authored-colliders.js';
import { checkScale, scaleMesh, scaleShape } from './scaling/scaled-shape.js';

export type { ColliderSet } from './collider.js';

export type FitChoice = FitKind | 'triangles' | 'none';
export const FIT_CHOICES: readonly FitChoice[] = [...FIT_KINDS, 'triangles', 'none'];

export interface ColliderOptions {
  /** Baked in, about the model's origin. A factor may be negative, but not zero. */
  readonly scale?: Vec3;
  /** Drops a mesh that is not what its prefix says, as Unreal does, where it would otherwise become a hull. */
  readonly strict?: boolean;
  /** Fits the render meshes, in place of any collision meshes. `none` fits nothing, and so keeps those. */
  readonly fit?: FitChoice;
  /** What a file with no collision mesh gets, unless `fit` is given. Default `hull`, or what our own export says. */
  readonly fallback?: FitChoice;
  readonly fitOptions?: FitOptions;
}

/** A model's colliders, what is left to draw, and what the artist should know. Fits are made after the scale. */
export function buildColliders(model: Model, options: ColliderOptions = {}): ColliderSet {
  const scale = checkScale(options.scale ?? [1, 1, 1]);
  const choice = checkChoice('fit', options.fit ?? options.fallback ?? model.fallback ?? 'hull', FIT_CHOICES);
  const { meshes } = model;
  const nodes = meshes.flatMap((mesh) => {
    const name = readPrefix(mesh.name);
    return name ? [{ ...name, mesh }] : [];
  });
  const drawn = meshes.filter(({ name }) => !readPrefix(name));
  const warnings = [
    ...model.warnings.map((text) => warning('reader', null, text, '')),
    ...[...new Set(drawn.map(({ name }) => name))].flatMap(prefixInWord),
  ];

  const own = nodes.length + (model.declared?.length ?? 0);
  if (own > 0 && (options.fit ?? 'none') === 'none') {
    const groups = groupLevels(drawn);
    const spokenFor = declaringNodes(model.declared ?? []);
    const named = nodes.filter(({ mesh }) => !spokenFor.has(mesh.node));
    const found = [declaredColliders(model, groups), authoredColliders(named, groups, options.strict ?? false)];
    const colliders = found.flatMap((each) => each.colliders);
    return scaleColliders(
      { colliders, renderMeshes: drawn, warnings: [...warnings, ...found.flatMap((each) => each.warnings)] },
      scale,
    );
  }

  const renderMeshes = drawn.map((mesh) => scaleMesh(mesh, scale));
  if (choice === 'none') return { colliders: [], renderMeshes, warnings };
  if (own > 0) {
    const what = model.declared ? `colliders (${model.declared.length})` : `collision meshes (${nodes.length})`;
    const reason = `The file's ${what} were replaced by the fit ${choice}.`;
    warnings.push(warning('replaced', null, reason, 'Ask for no fit to keep them.'));
  }
  if (drawn.length > 0)
    return {
      colliders: fittedColliders(groupLevels(renderMeshes), choice, options.fitOptions),
      renderMeshes,
      warnings,
    };

  // With nothing to draw, the collision meshes are all there is to fit.
  const colliders = nodes.flatMap(({ mesh }) =>
    fittedColliders([[scaleMesh(mesh, scale)]], choice, options.fitOptions).map((collider) => ({
      ...collider,
      name: mesh.name,
      mesh: null,
      meshes: [],
    })),
  );
  return { colliders, renderMeshes, warnings };
}

const UNREAL_SHAPES = { UCX: 'hull', MCDCX: 'hull', UBX: 'box', USP: 'sphere', UCP: 'capsule' } as const;

function prefixInWord(name: string): ColliderWarning[] {
  const prefix = unrealPrefix(name);
  if (!prefix) return [];
  const reason = `It is a render mesh here, but Unreal would see ${prefix} in its name and take it for a ${UNREAL_SHAPES[prefix]}.`;
  return [warning('prefix-in-word', name, reason, 'If it is to go to Unreal, write its name in lower case.')];
}

/** The slow half of `buildColliders`, to be done once: everything but the scale. */
export function recogniseColliders(model: Model, options: Omit<ColliderOptions, 'scale'> = {}): ColliderSet {
  return buildColliders(model, { ...options, scale: [1, 1, 1] });
}

/** The quick half, for every frame of a drag. A fit is stretched like any other shape; `buildColliders` fits anew. */
export function scaleColliders(set: ColliderSet, scale: Vec3): ColliderSet {
  if (checkScale(scale).every((factor) => factor === 1)) return set;
  return {
    colliders: set.colliders.map((collider) => scaleCollider(collider, scale)),
    renderMeshes: set.renderMeshes.map((mesh) => scaleMesh(mesh, scale)),
    warnings: set.warnings,
  };
}

function scaleCollider(collider: Collider, scale: Vec3): Collider {
  const placed = scaleShape(collider, scale);
  const scaled = { ...collider, ...placed, kind: placed.shape.type, explanation: explain(collider, placed.shape.type) };
  if (!collider.fit) return scaled;
  const growth = Math.abs(scale[0] * scale[1] * scale[2]);
  const { kind, volume, hullVolume } = collider.fit;
  return { ...scaled, fit: { kind, volume: growth * volume, hullVolume: growth * hullVolume } };
}

function explain({ kind, explanation }: Collider, scaledKind: Collider['kind']): string {
  if (kind === scaledKind) return explanation;
  return kind === 'box'
    ? `${explanation} The scale shears it, so it is the hull of its eight corners.`
    : `${explanation} The scale is uneven, so it is a hull within 1% of the stretched ${kind}.`;
}
