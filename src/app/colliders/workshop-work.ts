/** What the workshop keeps as a draft. */
import * as v from 'valibot';
import { FIT_KINDS } from '../../colliders/fitting/kinds.js';
import { triple, whole } from '../../core/files/schema-parts.js';
import { BUDGET_RANGE, FALLBACKS } from './workshop-settings.js';
import type { Settings } from './workshop-settings.js';

export interface Work {
  /** A sample's name, or a person's own model with its side files. */
  readonly model: string | readonly File[];
  readonly settings: Settings;
}

export const WORK: v.GenericSchema<unknown, Work> = v.object({
  model: v.union([v.string(), v.pipe(v.array(v.file()), v.minLength(1))]),
  settings: v.object({
    scale: triple(v.number()),
    fit: v.picklist(['file', ...FIT_KINDS]),
    maxVertices: whole(...BUDGET_RANGE),
    strict: v.boolean(),
    fallback: v.picklist(FALLBACKS),
    faulty: v.boolean(),
  }),
});
