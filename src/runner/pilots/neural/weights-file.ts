/** The stored form of a trained network. */
import * as v from 'valibot';
import { between, whole } from '../../../core/files/schema-parts.js';
import { checkStoredData, readStoredFile } from '../../../core/files/stored-file.js';
import type { StoredFormat } from '../../../core/files/stored-file.js';
import { countWeights } from './network.js';
import { ACTOR_SIZES } from './ppo.js';
import type { Training } from './training.js';

export const MAX_WEIGHTS_BYTES = 2_000_000;
/** Far above any trained weight, and low enough that no output can overflow. */
const MAX_WEIGHT = 1e6;
/** Weights are stored to the nearest 1 / this, which is finer than a step of the optimiser for nearly all of training. */
const STEPS_PER_UNIT = 10_000;

export const countSchema = whole(0);

export function weightsSchema(
  sizes: readonly number[],
  low = -MAX_WEIGHT,
  high = MAX_WEIGHT,
): v.GenericSchema<unknown, Float64Array> {
  return v.pipe(
    v.array(between(low, high)),
    v.length(countWeights(sizes)),
    v.transform((numbers) => Float64Array.from(numbers)),
  );
}

export interface PilotWeights {
  /** Makes these weights again, once `roundsDone` of its rounds have run. */
  readonly command: string;
  readonly seed: number;
  readonly roundsDone: number;
  /** Played in all those rounds. */
  readonly decisions: number;
  readonly weights: Float64Array;
}

/** A version fixes the features, the layers and the meaning of the outputs. */
const FORMAT: StoredFormat<PilotWeights> = {
  format: 'skyroll-pilot',
  version: 1,
  maxBytes: MAX_WEIGHTS_BYTES,
  schema: v.object({
    command: v.string(),
    seed: countSchema,
    roundsDone: countSchema,
    decisions: countSchema,
    weights: weightsSchema(ACTOR_SIZES),
  }),
};

export function readWeights(text: string, fileName: string): PilotWeights {
  return readStoredFile(text, fileName, FORMAT);
}

export function checkWeights(data: unknown, fileName: string): PilotWeights {
  return checkStoredData(data, fileName, FORMAT);
}

export function writeWeights({ seed, rounds, decisions, curve, actor }: Training): string {
  const file = {
    format: FORMAT.format,
    version: FORMAT.version,
    command: `skyroll train --seed ${seed} --rounds ${rounds} --decisions ${decisions}`,
    seed,
    roundsDone: curve.length,
    decisions: curve.length * decisions,
    weights: Array.from(actor.weights, (weight) => Math.round(weight * STEPS_PER_UNIT) / STEPS_PER_UNIT),
  };
  return `${JSON.stringify(file)}\n`;
}
