/** The panel's page that says whether the track can be ridden: its problems, and the autopilot's laps. */
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import { group, toggleChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setText } from '../panels/dom.js';
import { note } from '../panels/fields.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { slider } from '../drive/sandbox/fields.js';
import type { EditorActions } from './editor-actions.js';
import { goTo } from './editor-commands.js';
import type { EditorParts } from './editor-commands.js';
import { part } from './editor-fields.js';

/** In m/s. */
const SPEEDS = [10, 80, 1] as const;
/** The rest are marked on the track, and join the list as these are mended. */
const MOST_LISTED = 30;

function lapLine(parts: EditorParts, solver: SolverName): Widget {
  const text = element('span');
  const failedAt = (): Vec3 | null => {
    const attempt = parts.tester.outcomes.get(solver)?.attempt;
    return attempt?.finished === false ? attempt.position : null;
  };
  const root = button('finding', [element('b', {}, SOLVER_LABELS[solver]), text], () => {
    const position = failedAt();
    if (position) goTo(parts, position);
  });
  root.dataset.solver = solver;
  return {
    root,
    refresh() {
      const outcome = parts.tester.outcomes.get(solver);
      root.hidden = !outcome;
      root.disabled = !failedAt();
      setText(text, outcome?.message ?? '');
    },
  };
}

function problemList(parts: EditorParts): Widget {
  const root = element('div', { class: 'findings' });
  let shown: unknown = null;
  return {
    root,
    refresh() {
      const { problems } = parts.work.analysis;
      if (shown === problems) return;
      shown = problems;
      root.replaceChildren(
        ...problems
          .slice(0, MOST_LISTED)
          .map(({ distance, message, position }) =>
            button('finding', [element('b', {}, `${Math.round(distance)} m`), message], () => goTo(parts, position)),
          ),
      );
    },
  };
}

export function checkPage(parts: EditorParts, actions: EditorActions): Widget {
  const { work, tester } = parts;
  const laps = group(
    'findings',
    'Laps',
    SOLVERS.map((solver) => lapLine(parts, solver)),
  );
  laps.root.setAttribute('aria-live', 'polite');
  const summary = (): string => {
    const { length } = work.analysis.problems;
    if (length === 0) return `None at ${work.speed} m/s.`;
    return length > MOST_LISTED ? `The first ${MOST_LISTED} of ${length}:` : 'Choose one to go there.';
  };
  return group('editor-page', 'Check', [
    slider({
      label: 'Speed',
      range: SPEEDS,
      format: (speed) => `${speed} m/s`,
      read: () => work.speed,
      write: (speed) => (work.speed = speed),
    }),
    group('choices pairs', 'Checks', [
      toggleChip(actions.tryLap, 'Try a lap', () => tester.running),
      toggleChip(actions.colours, 'Colours', () => work.coloured),
    ]),
    laps,
    part('Problems', [note(summary), problemList(parts)]),
  ]);
}
