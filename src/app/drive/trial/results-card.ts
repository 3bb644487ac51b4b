/** What a lap came to: its time, its medal, each split against the best, and what to do next. */
import { MEDALS } from '../../../drive/trial/medals.js';
import { describe, shortcutCap } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../../panels/dom.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import type { DriveHost } from '../drive-host.js';
import { medalList, rivalChoices } from './rivals-card.js';
import { showGap } from './trial-hud.js';
import type { TrialActions } from './trial-actions.js';
import { formatGap, formatTime, gateName, helpedBy, MEDAL_LABELS } from './trial-words.js';
import type { Trial } from './trial.js';

function verdictOf({ attempt, finish, medal }: Trial, { session }: DriveHost): string {
  if (!attempt || !finish) return '';
  const { missed } = attempt.progress;
  if (missed !== null) return `${gateName(missed, session.track.checkpoints.length)} missed: the lap does not count.`;
  if (attempt.aids.length > 0) return `${helpedBy(attempt.aids)}: no best and no medal.`;
  const words = [medal && `${MEDAL_LABELS[medal]} medal!`, finish.isBest && 'A new best!'].filter(Boolean);
  return words.join(' ') || 'Lap complete.';
}

/** The next medal up, and the ghost if it is not the best lap, which the table already shows. */
function targetsOf({ attempt, rivals }: Trial): string {
  const time = attempt?.lap?.time;
  if (time === undefined) return '';
  const { medals, ghost, ghostKind, ghostName } = rivals;
  const next = medals && MEDALS.findLast((medal) => time > medals[medal]);
  const toMedal = next && `${(time - medals[next]).toFixed(3)} s off ${next}`;
  const toGhost = ghost && ghostKind !== 'best' && `${formatGap(time - ghost.time)} to ${ghostName}`;
  return [toMedal, toGhost].filter(Boolean).join(' · ');
}

function splitRows({ attempt, reference }: Trial, checkpoints: number): HTMLElement[] {
  if (!attempt) return [];
  const { splits, missed, time } = attempt.progress;
  const times = missed === null && time !== null ? [...splits, time] : splits;
  const others = reference ? [...reference.splits, reference.time] : [];
  const row = (index: number, ...cells: HTMLElement[]): HTMLElement =>
    element('tr', {}, element('th', { scope: 'row' }, gateName(index, checkpoints)), ...cells);
  return [
    ...times.map((each, i) => row(i, element('td', {}, formatTime(each)), showGap(element('td'), each, others[i]))),
    ...(missed === null ? [] : [row(missed, element('td', { class: 'behind' }, 'missed'), element('td'))]),
  ];
}

export function resultsCard(trial: Trial, host: DriveHost, actions: TrialActions): Widget {
  const [course, time] = [element('p', { class: 'course' }), element('p', { class: 'final' })];
  const [verdict, targets] = [element('h2'), element('p', { class: 'note' })];
  const splits = element('tbody');
  const again = button('chip again', [shortcutCap(actions.again), 'Race again'], () => trial.restart());
  describe(again, actions.again);
  const leave = button('chip', [shortcutCap(actions.toggle), 'Free drive'], () => trial.leave());
  const widgets = [medalList(trial), rivalChoices(trial, actions)];
  const root = element(
    'section',
    { class: 'result-sheet trial-results', 'aria-label': 'Result' },
    element('header', { role: 'status' }, course, time, verdict, targets),
    element('div', { class: 'next' }, again, leave),
    element('table', { 'aria-label': 'Splits, and the difference to the best' }, splits),
    ...widgets.map((each) => each.root),
  );
  let shown: Trial['finish'] = null;
  return {
    root,
    refresh() {
      const { attempt, finish } = trial;
      root.hidden = !finish || trial.phase !== 'finished' || host.run.scrubbing;
      if (root.hidden || !attempt) return;
      const { track, solver, vehicle } = host.session;
      if (finish !== shown) splits.replaceChildren(...splitRows(trial, track.checkpoints.length));
      shown = finish;
      setAttribute(root, 'data-outcome', trial.medal ?? (attempt.lap ? 'plain' : 'void'));
      setText(course, `${track.title} · ${SOLVER_LABELS[solver]} · ${vehicle}`);
      setText(time, formatTime(attempt.progress.time ?? 0));
      setText(verdict, verdictOf(trial, host));
      setText(targets, targetsOf(trial));
      for (const widget of widgets) widget.refresh();
    },
  };
}
