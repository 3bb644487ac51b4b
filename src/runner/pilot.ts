import type { RunnerGame, RunnerInput } from './game.js';

/** Plays through the player's inputs. It may be handed a game at any moment, and after any retry. */
export interface Pilot {
  /** Called before every step. A pilot that thinks less often repeats its last answer. */
  decide(game: RunnerGame): RunnerInput;
}

/** Steps until the try ends. */
export function playToEnd(game: RunnerGame, pilot: Pilot): void {
  while (game.status === 'running') game.step(pilot.decide(game));
}
