/** One ready scenario for each rule. */
import { CROWD_SCENARIOS } from './crowds.js';
import { DEFAULT_SCENARIO } from './default-map.js';
import type { Scenario } from './scenario.js';
import { SIZE_SCENARIOS } from './sizes.js';
import { SPECIAL_SCENARIOS } from './special-cases.js';
import { TYPE_SCENARIOS } from './types.js';

export type { Scenario } from './scenario.js';

/** The default map comes first. */
export const SCENARIOS: readonly Scenario[] = [
  DEFAULT_SCENARIO,
  ...SIZE_SCENARIOS,
  ...TYPE_SCENARIOS,
  ...SPECIAL_SCENARIOS,
  ...CROWD_SCENARIOS,
];
