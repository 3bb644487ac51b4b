/**
 * glTF's materials as the contract's. Of two rules for combining, glTF and the solvers let different ones win, and Havok
 * has no hook for a pair. So a collider whose rule would win wrongly defers: it states the rule that loses to all. One that
 * must defer to some and not to others stands twice in its body, and layers let each other collider meet the right copy.
 */
import { InputError } from '../../../core/input-error.js';
import type { PhysicsMaterial } from '../../../models/gltf/physics-schema.js';
import { labelOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';
import { COMBINES } from '../../../physics/shape.js';
import type { CollisionFilter, Combine, Material } from '../../../physics/shape.js';
import { ALL_SYSTEMS, MAX_SYSTEMS, OTHER_SYSTEMS } from './filters.js';

/** Of two, the earlier wins. A pair that names none is averaged. */
const RULES = ['average', 'minimum', 'maximum', 'multiply', undefined] as const;
const NAMESAKES: readonly Combine[] = ['average', 'min', 'max', 'multiply', 'average'];
const [DEFERRING] = COMBINES;

const DEFAULT: PhysicsMaterial = { staticFriction: 0.6, dynamicFriction: 0.6, restitution: 0 };

/** A collider or a trigger. */
export interface Surface {
  readonly node: ModelNode;
  readonly dynamic: boolean;
  readonly filter: Partial<CollisionFilter>;
  readonly material?: PhysicsMaterial;
}

export type SurfaceSettings = Partial<Material & CollisionFilter>;

/** The friction or the restitution of a scene. A rank is a place in `RULES`. */
class Coefficient {
  /** For each rank: the combine that does with every partner, or null if there is none. */
  private readonly fixed: readonly (Combine | null)[];

  constructor(
    surfaces: readonly Surface[],
    private readonly rule: 'frictionCombine' | 'restitutionCombine',
    valuesOf: (material: PhysicsMaterial) => readonly number[],
  ) {
    const groups = RULES.map((_, rank) => {
      const own = surfaces.filter((surface) => !surface.filter.trigger && this.rankOf(surface) === rank);
      const values = new Set(own.map(({ material = DEFAULT }) => valuesOf(material).join()));
      return { values: values.size, dynamic: own.some(({ dynamic }) => dynamic) };
    });
    this.fixed = groups.map((own, rank) => {
      const partners = [...RULES.keys()].filter((i) => groups[i].values > 0 && (own.dynamic || groups[i].dynamic));
      if (own.values === 0 || !partners.some((other) => winsWrongly(rank, other))) return NAMESAKES[rank];
      // Of two equal values, every rule but one gives that value.
      const mixes = partners.includes(rank) && (own.values > 1 || RULES[rank] === 'multiply');
      return mixes || partners.some((other) => other > rank) ? null : DEFERRING;
    });
  }

  get needsCopies(): boolean {
    return this.fixed.includes(null);
  }

  rankOf({ material = DEFAULT }: Surface): number {
    return RULES.indexOf(material[this.rule]);
  }

  combine(own: Surface, partner: Surface): Combine {
    const rank = this.rankOf(own);
    return this.fixed[rank] ?? (winsWrongly(rank, this.rankOf(partner)) ? DEFERRING : NAMESAKES[rank]);
  }
}

function winsWrongly(rank: number, other: number): boolean {
  return other < rank && COMBINES.indexOf(NAMESAKES[rank]) > COMBINES.indexOf(NAMESAKES[other]);
}

/** Gives the settings of each copy of one of the surfaces. Mostly there is one. */
export function materialReader(surfaces: readonly Surface[]): (surface: Surface) => SurfaceSettings[] {
  const friction = new Coefficient(surfaces, 'frictionCombine', (each) => [each.dynamicFriction, each.staticFriction]);
  const restitution = new Coefficient(surfaces, 'restitutionCombine', (each) => [each.restitution]);
  const settingsOf = (own: Surface, partner: Surface): SurfaceSettings => {
    const { material = DEFAULT, filter } = own;
    if (filter.trigger) return filter;
    return {
      ...filter,
      friction: material.dynamicFriction,
      staticFriction: material.staticFriction,
      restitution: material.restitution,
      frictionCombine: friction.combine(own, partner),
      restitutionCombine: restitution.combine(own, partner),
    };
  };
  const mixed = [friction, restitution].filter(({ needsCopies }) => needsCopies);
  if (mixed.length === 0) return (surface) => [settingsOf(surface, surface)];

  // Surfaces that are alike in their filter and their rules share a layer. The first is left for what is added later.
  const keyOf = (surface: Surface): string =>
    [surface.filter.layer, surface.filter.mask, ...mixed.map((each) => each.rankOf(surface))].join();
  const layers = new Map<string, { readonly bit: number; readonly sample: Surface }>();
  for (const sample of surfaces) {
    if (!layers.has(keyOf(sample))) layers.set(keyOf(sample), { bit: 2 << layers.size, sample });
    if (layers.size > MAX_SYSTEMS) {
      throw new InputError(
        `node ${sample.node.index}, "${labelOf(sample.node)}": with it, the scene has more than ${MAX_SYSTEMS} pairings of a collision filter with rules for combining materials`,
      );
    }
  }
  return (own) => {
    const later = { bit: OTHER_SYSTEMS, sample: { ...own, filter: { layer: OTHER_SYSTEMS } } };
    const layer = layers.get(keyOf(own))!.bit >>> 0;
    const copies = new Map<string, SurfaceSettings>();
    for (const { bit, sample } of [later, ...layers.values()]) {
      if (!sees(own, sample) || !sees(sample, own)) continue;
      const settings = settingsOf(own, sample);
      const key = `${settings.frictionCombine} ${settings.restitutionCombine}`;
      copies.set(key, { ...settings, layer, mask: ((copies.get(key)?.mask ?? 0) | bit) >>> 0 });
    }
    return copies.size > 0 ? [...copies.values()] : [{ ...settingsOf(own, own), layer, mask: 0 }];
  };
}

function sees(own: Surface, other: Surface): boolean {
  return ((own.filter.mask ?? ALL_SYSTEMS) & (other.filter.layer ?? ALL_SYSTEMS)) !== 0;
}
