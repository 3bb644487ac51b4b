import type { RunnerGame, RunnerInput } from '../../game.js';
import { NO_INPUT } from '../../game.js';
import { STEP } from '../../motion.js';
import type { Pilot } from '../../pilot.js';
import { mirrorFeatures, sense } from './features.js';
import { Network } from './network.js';
import { JUMP_OUTPUT, OUTPUT_COUNT, STEERS, STEPS_PER_DECISION, toChances } from './policy.js';
import { ACTOR_SIZES } from './ppo.js';
import type { PilotWeights } from './weights-file.js';

/**
 * Plays a trained network with no dice: it steers by the mean of the choices, and jumps when a jump is likelier than
 * not. It averages over the scene and its mirror image, so it favours neither side.
 */
export class NeuralPilot implements Pilot {
  private readonly network: Network;
  private readonly chances = new Float64Array(OUTPUT_COUNT);
  private input = NO_INPUT;
  private game?: RunnerGame;
  private decidedAt = 0;

  constructor({ weights }: Pick<PilotWeights, 'weights'>) {
    this.network = new Network(ACTOR_SIZES, weights);
  }

  decide(game: RunnerGame): RunnerInput {
    const age = Math.round((game.time - this.decidedAt) / STEP);
    if (game === this.game && age > 0 && age < STEPS_PER_DECISION) return this.input;
    this.game = game;
    this.decidedAt = game.time;

    sense(game, this.network.input);
    const [steer, jump] = this.consult();
    mirrorFeatures(this.network.input);
    const [mirroredSteer, mirroredJump] = this.consult();
    this.input = { steer: (steer - mirroredSteer) / 2, jump: game.canJump && (jump + mirroredJump) / 2 > 0.5 };
    return this.input;
  }

  private consult(): [steer: number, jumpChance: number] {
    const { chances } = this;
    toChances(this.network.forward(), chances);
    return [STEERS.reduce<number>((mean, steer, i) => mean + steer * chances[i], 0), chances[JUMP_OUTPUT]];
  }
}
