/** The stored form of training in progress, to the last bit, so that a resumed run ends as an unbroken one does. */
import * as v from 'valibot';
import { between, whole } from '../../../core/files/schema-parts.js';
import { readStoredFile } from '../../../core/files/stored-file.js';
import type { StoredFormat } from '../../../core/files/stored-file.js';
import { LEVEL_LIMITS } from '../../levels/level-options.js';
import type { AdamState } from './adam.js';
import { ACTOR_SIZES, CRITIC_SIZES } from './ppo.js';
import { PLAN_LIMITS } from './training.js';
import type { Training } from './training.js';
import { countSchema, weightsSchema } from './weights-file.js';

export const MAX_CHECKPOINT_BYTES = 16_000_000;

function learnerSchema(sizes: readonly number[]): v.GenericSchema<unknown, AdamState> {
  return v.object({
    weights: weightsSchema(sizes),
    mean: weightsSchema(sizes),
    square: weightsSchema(sizes, 0, Number.MAX_SAFE_INTEGER),
    steps: countSchema,
  });
}

/** In metres and seconds: past the end of any level that is trained on. */
const placeSchema = between(-10_000, 10_000);

const drillSchema = v.object({
  level: v.object({
    seed: whole(...LEVEL_LIMITS.seed),
    bpm: between(...LEVEL_LIMITS.bpm),
    difficulty: between(...LEVEL_LIMITS.difficulty),
    speed: between(...LEVEL_LIMITS.speed),
  }),
  start: v.object({ time: placeSchema, position: v.tuple([placeSchema, placeSchema, placeSchema]) }),
  endTime: placeSchema,
});

const FORMAT: StoredFormat<Training> = {
  format: 'skyroll-training',
  version: 1,
  maxBytes: MAX_CHECKPOINT_BYTES,
  schema: v.object({
    seed: whole(...PLAN_LIMITS.seed),
    rounds: whole(...PLAN_LIMITS.rounds),
    decisions: whole(...PLAN_LIMITS.decisions),
    curve: v.array(v.object({ beats: countSchema, losses: countSchema })),
    drills: v.array(drillSchema),
    actor: learnerSchema(ACTOR_SIZES),
    critic: learnerSchema(CRITIC_SIZES),
  }),
};

export function readCheckpoint(text: string, fileName: string): Training {
  return readStoredFile(text, fileName, FORMAT);
}

export function writeCheckpoint(training: Training): string {
  const file = { format: FORMAT.format, version: FORMAT.version, ...training };
  return `${JSON.stringify(file, (_, value: unknown) => (value instanceof Float64Array ? [...value] : value))}\n`;
}
