import type { SolverName } from '../../physics/world.js';
import { SOLVERS } from '../../physics/world.js';
import type { Action } from '../input/actions.js';
import { describe, shortcutCap } from './action-buttons.js';
import type { Widget } from './action-buttons.js';
import { button, element, setAttribute } from './dom.js';

/** What each solver is called on screen. Its colour never stands alone. */
export const SOLVER_LABELS: Readonly<Record<SolverName, string>> = { custom: 'Custom', havok: 'Havok' };

export const SOLVER_MODES = [...SOLVERS, 'both'] as const;
export type SolverMode = (typeof SOLVER_MODES)[number];

export interface SolverChoice {
  /** The actions whose keys change from one solver to the other, and to both and back. */
  readonly keys: { readonly other: Action; readonly both: Action };
  current(): SolverMode;
  choose(mode: SolverMode): void;
  hasHavok(): boolean;
}

/** Three positions: ours, Havok, and both at once. */
export function solverSwitch(choice: SolverChoice): Widget {
  const { other, both } = choice.keys;
  const positions = SOLVER_MODES.map((mode) => {
    const position = button('', [mode === 'both' ? 'Both' : SOLVER_LABELS[mode]], () => choice.choose(mode));
    position.dataset.solver = mode;
    describe(position, mode === 'both' ? both : other);
    return position;
  });
  const attributes = { class: 'chip solver-switch', role: 'group', 'aria-label': 'Solver' };
  return {
    root: element('div', attributes, shortcutCap(other), ...positions, shortcutCap(both)),
    refresh() {
      SOLVER_MODES.forEach((mode, index) => {
        setAttribute(positions[index], 'aria-pressed', String(mode === choice.current()));
        positions[index].classList.toggle('missing', mode !== 'custom' && !choice.hasHavok());
      });
    },
  };
}
