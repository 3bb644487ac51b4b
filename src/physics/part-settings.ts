/** The material and the filter of one part of a shape, which are the body's unless the part has its own. */
import * as checks from '../core/checks.js';
import { COMBINES } from './shape.js';
import type { CollisionFilter, Material } from './shape.js';

export type PartSettings = Material & CollisionFilter;

const CHECKS: { readonly [Key in keyof PartSettings]: (field: string, value: unknown) => PartSettings[Key] } = {
  friction: checks.checkNonNegative,
  staticFriction: checks.checkNonNegative,
  // Over 1, the part is a bumper.
  restitution: checks.checkNonNegative,
  frictionCombine: (field, value) => checks.checkChoice(field, value, COMBINES),
  restitutionCombine: (field, value) => checks.checkChoice(field, value, COMBINES),
  layer: checks.checkBits,
  mask: checks.checkBits,
  trigger: checks.checkBoolean,
};

/** Only those that are given, and a static friction wherever there is a sliding one. */
export function checkPartSettings(prefix: string, given: Partial<PartSettings>): Partial<PartSettings> {
  const settings = {};
  for (const [key, check] of Object.entries(CHECKS)) {
    const value: unknown = Reflect.get(given, key) ?? (key === 'staticFriction' ? given.friction : undefined);
    if (value !== undefined) Reflect.set(settings, key, check(prefix + key, value));
  }
  return settings;
}

export function partMaterial(part: Partial<Material>, body: Material): Material {
  return {
    friction: part.friction ?? body.friction,
    staticFriction: part.staticFriction ?? body.staticFriction,
    restitution: part.restitution ?? body.restitution,
    frictionCombine: part.frictionCombine ?? body.frictionCombine,
    restitutionCombine: part.restitutionCombine ?? body.restitutionCombine,
  };
}

export function partFilter(part: Partial<CollisionFilter>, body: CollisionFilter): CollisionFilter {
  return { layer: part.layer ?? body.layer, mask: part.mask ?? body.mask, trigger: part.trigger ?? body.trigger };
}
