import type { Action } from '../../input/actions.js';

export type TrialActions = Readonly<Record<'toggle' | 'again' | 'ghost', Action>>;
