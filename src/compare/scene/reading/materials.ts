/**
 * glTF's materials as the contract's. Where two materials name different ways to combine, glTF and the solvers rank
 * them differently, so a rule cannot simply be renamed. Instead each of glTF's rules is given whichever of the contract's
 * makes the pairs that this scene has come out right.
 */
import type { PhysicsMaterial } from '../../../models/gltf/physics-schema.js';
import { labelOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';
import { COMBINES } from '../../../physics/shape.js';
import type { Combine, Material } from '../../../physics/shape.js';

/** Of two, the earlier wins. A pair that names none is averaged. */
const RULES = ['average', 'minimum', 'maximum', 'multiply', undefined] as const;
type Rule = (typeof RULES)[number];
const NAMESAKES: readonly Combine[] = ['average', 'min', 'max', 'multiply', 'average'];

const DEFAULT: PhysicsMaterial = { staticFriction: 0.6, dynamicFriction: 0.6, restitution: 0 };
/** The specification leaves a pair that names no rule to the engine, so its error counts for this little. */
const UNSTATED_WEIGHT = 1e-3;
/** In a coefficient: less is rounding. */
const EXACT = 1e-9;

const FORMULAS: Readonly<Record<Combine, (a: number, b: number) => number>> = {
  geometricMean: (a, b) => Math.sqrt(a * b),
  min: Math.min,
  max: Math.max,
  average: (a, b) => (a + b) / 2,
  multiply: (a, b) => a * b,
};

/** One collider's part in a friction or a restitution. */
interface Use {
  readonly node: ModelNode;
  readonly body: ModelNode;
  readonly dynamic: boolean;
  readonly rule: Rule;
  readonly value: number;
}

/** `members` holds each body's nodes. */
export function materialReader(
  members: ReadonlyMap<ModelNode, readonly ModelNode[]>,
  warnings: string[],
): (material: PhysicsMaterial | undefined) => Material {
  const colliders = [...members].flatMap(([body, nodes]) =>
    nodes.flatMap((node) => {
      const { collider } = node.physics ?? {};
      const dynamic = body.physics?.motion?.isKinematic === false;
      return collider ? [{ node, body, dynamic, material: collider.material ?? DEFAULT }] : [];
    }),
  );
  const lively = colliders.find(({ material }) => material.restitution > 1);
  if (lively) warnings.push(`"${labelOf(lively.node)}" has a restitution above 1, which was taken as 1.`);
  const friction = chooseCombines(
    'friction',
    colliders.map((each) => ({ ...each, rule: each.material.frictionCombine, value: each.material.dynamicFriction })),
    warnings,
  );
  const restitution = chooseCombines(
    'restitution',
    colliders.map((each) => ({ ...each, rule: each.material.restitutionCombine, value: each.material.restitution })),
    warnings,
  );
  return (material = DEFAULT) => ({
    friction: material.dynamicFriction,
    staticFriction: material.staticFriction,
    restitution: Math.min(1, material.restitution),
    frictionCombine: friction[RULES.indexOf(material.frictionCombine)],
    restitutionCombine: restitution[RULES.indexOf(material.restitutionCombine)],
  });
}

/** The least and the greatest values under each rule, which are enough to tell two formulas apart. */
function extremes(uses: readonly Use[]): Use[] {
  return RULES.flatMap((rule) =>
    [true, false].flatMap((dynamic) => {
      const sorted = uses
        .filter((use) => use.rule === rule && use.dynamic === dynamic)
        .sort((a, b) => a.value - b.value);
      return [...new Set([...sorted.slice(0, 2), ...sorted.slice(-2)])];
    }),
  );
}

/** A combine for each of `RULES`. */
function chooseCombines(what: string, uses: readonly Use[], warnings: string[]): readonly Combine[] {
  const samples = extremes(uses);
  const pairs = samples.flatMap((a, i) =>
    samples
      .slice(0, i)
      .filter((b) => (a.dynamic || b.dynamic) && a.body !== b.body)
      .map((b) => [a, b] as const),
  );
  const errorOf = (combines: readonly Combine[], [a, b]: readonly [Use, Use]): number => {
    const [i, j] = [RULES.indexOf(a.rule), RULES.indexOf(b.rule)];
    const used = COMBINES[Math.max(COMBINES.indexOf(combines[i]), COMBINES.indexOf(combines[j]))];
    const error = Math.abs(FORMULAS[used](a.value, b.value) - FORMULAS[NAMESAKES[Math.min(i, j)]](a.value, b.value));
    return (a.rule ?? b.rule) ? error : UNSTATED_WEIGHT * error;
  };
  // A material mostly meets the ground, so those pairs count double.
  const total = (combines: readonly Combine[]): number =>
    pairs.reduce((sum, pair) => sum + (pair[0].dynamic && pair[1].dynamic ? 1 : 2) * errorOf(combines, pair), 0);
  const choices = RULES.reduce<Combine[][]>(
    (lists, rule, i) => {
      const options = samples.some((use) => use.rule === rule) ? new Set([NAMESAKES[i], ...COMBINES]) : [NAMESAKES[i]];
      return lists.flatMap((list) => [...options].map((combine) => [...list, combine]));
    },
    [[]],
  );
  const errors = choices.map(total);
  const least = Math.min(...errors);
  const best = choices[errors.findIndex((error) => error <= least + EXACT)];
  const wrong = pairs.find((pair) => (pair[0].rule ?? pair[1].rule) && errorOf(best, pair) > EXACT);
  if (wrong) {
    const [a, b] = wrong.map(({ node }) => `"${labelOf(node)}"`);
    warnings.push(
      `The ${what} between ${a} and ${b} is combined by another rule than glTF's, as the solvers cannot rank this mix of rules as it does.`,
    );
  }
  return best;
}
