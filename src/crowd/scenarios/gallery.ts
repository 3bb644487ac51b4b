/** One ready scenario for each rule. */
import { DEFAULT_SCENARIO } from './default-map.js';
import type { Scenario } from './scenario.js';

export type { Overlay, Scenario } from './scenario.js';

export const SCENARIOS: readonly Scenario[] = [DEFAULT_SCENARIO];
