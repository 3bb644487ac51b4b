/** Scenes with how long they run and how their result is checked. */
import { boxPile } from '../../src/compare/stress-scenes/piles.js';
import type { Pile } from '../../src/compare/stress-scenes/piles.js';
import type { Scene } from '../../src/compare/stress-scenes/scene.js';
import { columns } from '../../src/compare/stress-scenes/structures.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Verdict } from '../group.js';
import { checkPile, checkStanding } from './soundness.js';
import type { Check } from './soundness.js';

/** Four seconds, in which a pile forms. */
export const RUN_STEPS = 240;
/** Every step of a stack is alike. */
const STACK_STEPS = 60;

export interface Run {
  readonly scene: Scene;
  readonly steps: number;
  readonly check: (states: readonly BodyState[]) => Verdict;
}

export function runOf<S extends Scene>(scene: S, steps: number, check: Check<S>): Run {
  return { scene, steps, check: (states) => check(scene, states) };
}

export const pileRun = (pile: Pile): Run => runOf(pile, RUN_STEPS, checkPile);
export const boxPileRun = (count: number): Run => pileRun(boxPile(count));
/** Cubes of 1 m, in stacks of four. */
export const stacksRun = (count: number): Run => runOf(columns(count / 4, 4, 1, 0), STACK_STEPS, checkStanding);
