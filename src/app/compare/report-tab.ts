/** The report of `skyroll compare`, as a page of the drawer. */
import type { ComparisonReport, Divergence } from '../../compare/scene/report.js';
import { divergenceText, MEASURES, SOLVER_LABELS } from '../../compare/scene/wording.js';
import { SOLVERS } from '../../physics/world.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setText } from '../panels/dom.js';
import { note, onlyIf } from '../panels/fields.js';
import { download } from '../shell/download.js';
import { RATES } from './compare-host.js';
import type { CompareSession } from './compare-session.js';

const DURATIONS = [2, 5, 10, 20, 30, 60];
/** Of warnings. The download has them all. */
const MAX_NOTES = 20;

/** A list of numbers that always has the present one among them. */
function numberList(
  label: string,
  unit: string,
  usual: readonly number[],
  get: () => number,
  set: (value: number) => void,
): Widget {
  const list = element('select', { class: 'chip', 'aria-label': label });
  list.addEventListener('change', () => set(Number(list.value)));
  let shown = NaN;
  return {
    root: element('label', {}, label, list),
    refresh() {
      if (shown === get()) return;
      shown = get();
      const values = [...new Set([...usual, shown])].sort((a, b) => a - b);
      list.replaceChildren(
        ...values.map((value) => new Option(`${value} ${unit}`, String(value), false, value === shown)),
      );
    },
  };
}

function findings(report: ComparisonReport, title: string, session: CompareSession): HTMLElement[] {
  const { verdict, solvers, firstDivergence, finerRunsPart, finerRate } = report;
  const heading = verdict.favours
    ? `${SOLVER_LABELS[verdict.favours]} suits it`
    : verdict.chaoticAfter === null
      ? 'No winner'
      : 'Chaotic';
  const head = SOLVERS.map((solver) => element('th', { scope: 'col', 'data-solver': solver }, SOLVER_LABELS[solver]));
  const rows = MEASURES.map(([label, text]) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, label),
      ...SOLVERS.map((solver) => element('td', {}, text(solvers[solver]))),
    ),
  );
  const link = (divergence: Divergence): HTMLElement =>
    button('moment-link', [divergenceText(divergence)], () => session.showIncident(divergence));
  const save = (): string => download(`${title}-report.json`, JSON.stringify(report, null, 2), 'application/json');
  return [
    element(
      'p',
      { class: 'verdict', 'data-solver': verdict.favours ?? 'exact' },
      element('b', {}, heading),
      verdict.text,
    ),
    element('p', {}, element('b', {}, 'First divergence'), firstDivergence ? link(firstDivergence) : 'None'),
    element(
      'table',
      { class: 'measures' },
      element('thead', {}, element('tr', {}, element('td'), ...head)),
      element('tbody', {}, ...rows),
    ),
    element(
      'p',
      {},
      element('b', {}, `Finer runs, at ${finerRate} Hz`),
      finerRunsPart ? divergenceText(finerRunsPart) : 'They agree',
    ),
    element('div', { class: 'choices' }, button('chip', ['Download the report'], save)),
  ];
}

export function reportTab(session: CompareSession): Widget {
  const { host } = session;
  const about = note(() => {
    if (!host.shown) return '';
    const [{ scene, about }, { moving }] = [host.shown.subject, host.shown.timeline.run];
    const counted = (count: number, one: string, many: string): string =>
      `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
    const joints = scene.joints.length > 0 ? ` and ${counted(scene.joints.length, 'joint', 'joints')}` : '';
    return `${about} It has ${counted(moving.length, 'moving body', 'moving bodies')}${joints}.`;
  });
  const settings = group('run-settings', 'Settings', [
    numberList(
      'Step rate',
      'Hz',
      RATES.map(Number),
      () => host.rate,
      (rate) => void host.setRate(rate),
    ),
    numberList(
      'Duration',
      's',
      DURATIONS,
      () => host.seconds,
      (seconds) => host.setSeconds(seconds),
    ),
  ]);
  const [label, bar] = [element('span'), element('progress', { max: '1', 'aria-label': 'Report' })];
  const stop = button('chip', [], () => (host.progress === null ? host.startReport() : host.stopReport()));
  const status = onlyIf(() => !host.report && host.shown?.timeline.run.sides.length === 2, {
    root: element('div', { class: 'score-status choices' }, label, bar, stop),
    refresh() {
      setText(label, host.progress === null ? 'No report' : 'Measuring');
      setText(stop, host.progress === null ? 'Start' : 'Stop');
      bar.value = host.progress ?? 0;
    },
  });

  const [results, notes] = [element('div', { class: 'findings results' }), element('ul', { class: 'note warnings' })];
  let shown: [ComparisonReport | null, readonly string[] | undefined] = [null, undefined];
  const refresh = (): void => {
    const [report, subject] = [host.report, host.shown?.subject];
    if (report !== shown[0]) results.replaceChildren(...(report ? findings(report, subject!.title, session) : []));
    if (subject && subject.notes !== shown[1]) {
      const more = subject.notes.length - MAX_NOTES;
      const lines = [...subject.notes.slice(0, MAX_NOTES), ...(more > 0 ? [`And ${more} more.`] : [])];
      notes.replaceChildren(...lines.map((line) => element('li', {}, line)));
    }
    shown = [report, subject?.notes];
  };
  const invitation = note('Drop in a scene of your own: a GLB, a glTF with its side files, an FBX or an OBJ.');
  return group('report', 'Report', [
    about,
    settings,
    status,
    { root: results, refresh },
    { root: notes, refresh() {} },
    invitation,
  ]);
}
