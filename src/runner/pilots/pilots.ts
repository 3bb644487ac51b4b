/** The pilots by name. */
import { NO_INPUT } from '../game.js';
import type { Pilot } from '../pilot.js';
import type { PilotWeights } from './neural/weights-file.js';
import { Planner } from './planner/planner.js';

export const PILOT_NAMES = ['planner', 'neural', 'none'] as const;
export type PilotName = (typeof PILOT_NAMES)[number];

/** `none` gives no input. `neural` plays `weights`, or the shipped ones, which load only when they are needed. */
export async function createPilot(name: PilotName, weights?: PilotWeights): Promise<Pilot> {
  if (name === 'planner') return new Planner();
  if (name === 'none') return { decide: () => NO_INPUT };
  const { NeuralPilot } = await import('./neural/neural-pilot.js');
  return new NeuralPilot(weights ?? (await import('./neural/shipped-weights.js')).shippedWeights());
}
