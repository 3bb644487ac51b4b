import type { SolverName } from '../../physics/world.js';
import { SOLVERS } from '../../physics/world.js';
import type { Action } from '../input/actions.js';
import { describe, shortcutCap } from './action-buttons.js';
import type { Widget } from './action-buttons.js';
import { button, element, setAttribute } from './dom.js';

/** What each solver is called on screen. Its colour never stands alone. */
export const SOLVER_LABELS: Readonly<Record<SolverName, string>> = { custom: 'Custom', havok: 'Havok' };

/** One button that names both solvers, lights the one in use, and runs `action` to change over. */
export function solverSwitch(action: Action, current: () => SolverName, hasHavok: () => boolean): Widget {
  const halves = SOLVERS.map((solver) => element('span', { 'data-solver': solver }, SOLVER_LABELS[solver]));
  const root = button('chip solver-switch', [shortcutCap(action), ...halves], () => action.run?.());
  describe(root, action);
  return {
    root,
    refresh() {
      setAttribute(root, 'aria-label', `${action.label}: now ${SOLVER_LABELS[current()]}`);
      SOLVERS.forEach((solver, index) => {
        halves[index].classList.toggle('active', solver === current());
        halves[index].classList.toggle('missing', solver === 'havok' && !hasHavok());
      });
    },
  };
}
