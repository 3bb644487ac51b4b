/**
 * Proximal policy optimisation. The actor climbs min(r A, clip(r, 1 - ε, 1 + ε) A), where r is the chance that it now
 * gives a recorded action over the chance it gave then, and A, the advantage, is how much better things went than the
 * critic expected. The critic descends (value - outcome)² / 2.
 */
import { Random } from '../../../core/math/random.js';
import { descend } from './adam.js';
import type { AdamState } from './adam.js';
import { FEATURE_COUNT, mirrorFeatures } from './features.js';
import { Network } from './network.js';
import { chanceOf, Jump, JUMP_OUTPUT, OUTPUT_COUNT, STEERS, toChances } from './policy.js';

export const ACTOR_SIZES = [FEATURE_COUNT, 64, 32, OUTPUT_COUNT];
export const CRITIC_SIZES = [FEATURE_COUNT, 48, 32, 1];

/** ε. */
const CLIP = 0.25;
/** A mirrored action can be far likelier than its original was. This cap on r keeps it from ruling its batch. */
const MAX_RATIO = 3;
/** Passes over a round's decisions. Every other pass sees a decision in a mirror, where it is just as true. */
const EPOCHS = 2;
/** Decisions to a step of the optimiser. */
const BATCH = 128;
/** Adam's rate at the start of training. It falls to nothing by the end. */
const RATE = 2e-3;
/** The pull of each chance toward even, against advantages scaled to 1. It keeps the actor trying things. */
const STEER_ENTROPY_BONUS = 0.01;
const JUMP_ENTROPY_BONUS = 0.002;

/** One decision, and what came of it. */
export const Field = { steer: 0, jump: 1, chance: 2, advantage: 3, outcome: 4, features: 5 } as const;
export const RECORD_SIZE = Field.features + FEATURE_COUNT;

export interface UpdateJob {
  readonly role: 'actor' | 'critic';
  readonly state: AdamState;
  /** `RECORD_SIZE` numbers for each decision. */
  readonly records: Float32Array;
  readonly seed: number;
  /** The share of training still to come. */
  readonly remaining: number;
}

/** Writes the slope of the actor's loss against each score. `advantage` is already scaled. */
export function actorSlope(
  chances: Float64Array,
  { steer, jump, chance, advantage }: { steer: number; jump: number; chance: number; advantage: number },
  curiosity: number,
  slope: Float64Array,
): void {
  const ratio = chanceOf(chances, steer, jump) / chance;
  const clipped = advantage > 0 ? ratio > 1 + CLIP : ratio < 1 - CLIP;
  const push = clipped ? 0 : Math.min(ratio, MAX_RATIO) * advantage;
  for (let i = 0; i < STEERS.length; i++) {
    slope[i] =
      push * (chances[i] - (i === steer ? 1 : 0)) + curiosity * STEER_ENTROPY_BONUS * (chances[i] - 1 / STEERS.length);
  }
  const jumps = chances[JUMP_OUTPUT];
  slope[JUMP_OUTPUT] =
    jump === Jump.impossible ? 0 : push * (jumps - jump) + curiosity * JUMP_ENTROPY_BONUS * (jumps - 0.5);
}

/** Improves the job's state in place, and returns it. */
export function updateNetwork({ role, state, records, seed, remaining }: UpdateJob): AdamState {
  const random = new Random(seed);
  const network = new Network(role === 'actor' ? ACTOR_SIZES : CRITIC_SIZES, state.weights);
  const gradient = new Float64Array(state.weights.length);
  const chances = new Float64Array(OUTPUT_COUNT);
  const order = Array.from({ length: records.length / RECORD_SIZE }, (_, index) => index);
  const squares = order.reduce((sum, index) => {
    const advantage = records[index * RECORD_SIZE + Field.advantage];
    return sum + advantage * advantage;
  }, 0);
  const advantageScale = squares > 0 ? Math.sqrt(order.length / squares) : 0;

  for (let pass = 0; pass < EPOCHS; pass++) {
    shuffle(order, random);
    order.forEach((index, done) => {
      const at = index * RECORD_SIZE;
      const mirrored = (index + pass) % 2 === 1;
      network.input.set(records.subarray(at + Field.features, at + RECORD_SIZE));
      if (mirrored) mirrorFeatures(network.input);
      const outputs = network.forward();
      if (role === 'critic') network.outputSlope[0] = outputs[0] - records[at + Field.outcome];
      else {
        toChances(outputs, chances);
        const decision = {
          steer: mirrored ? STEERS.length - 1 - records[at + Field.steer] : records[at + Field.steer],
          jump: records[at + Field.jump],
          chance: records[at + Field.chance],
          advantage: records[at + Field.advantage] * advantageScale,
        };
        actorSlope(chances, decision, remaining, network.outputSlope);
      }
      network.backward(gradient);
      if ((done + 1) % BATCH === 0) descend(state, gradient, RATE * remaining);
    });
  }
  return state;
}

function shuffle(items: number[], random: Random): void {
  for (let i = items.length - 1; i > 0; i--) {
    const j = random.below(i + 1);
    [items[i], items[j]] = [items[j], items[i]];
  }
}
