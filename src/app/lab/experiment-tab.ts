/** One experiment: its formula, headline, error over time, and settings. */
import type { Experiment } from '../../compare/lab/experiment.js';
import type { Result } from '../../compare/lab/scoreboard.js';
import { SOLVERS } from '../../physics/world.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, setText } from '../panels/dom.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { ErrorPlot, spansDecades } from './error-plot.js';
import { exportButtons, exportedRun } from './export-buttons.js';
import { figure, withUnit } from './figures.js';
import type { LabHost, RecordedRun } from './lab-host.js';
import type { Playhead } from './playhead.js';
import type { Recording } from './recording.js';

/** In CSS pixels. */
const PLOT_HEIGHT = 124;

function headlineCards(result: Result | null): HTMLElement[] {
  const card = (key: string, name: string, value: number | undefined, note: string): HTMLElement =>
    element(
      'div',
      { 'data-solver': key, ...(result?.closer === key && { class: 'closer' }) },
      element('dt', {}, name),
      element('dd', {}, element('b', {}, figure(value)), element('small', {}, note)),
    );
  const solvers = SOLVERS.map((solver) => {
    const error = result?.[`${solver}Error`];
    const name = SOLVER_LABELS[solver] + (result?.closer === solver ? ' · closer' : '');
    return card(solver, name, result?.[solver], error === undefined ? '' : `off by ${figure(error, 2)}`);
  });
  return [card('exact', 'Exact', result?.exact, result?.closer === 'tie' ? 'the solvers tie' : ''), ...solvers];
}

function aidNote(result: Result | null | undefined): string {
  if (result?.unaided === undefined) return '';
  const { aid, unaided, exact } = result;
  return `Our figure rests on ${aid}, which Havok does not have. Without them it is ${figure(unaided)}, off by ${figure(Math.abs(unaided - exact), 2)}.`;
}

function gravityNote(gravity: number): string {
  return gravity === 0 ? '(no gravity)' : `(g = ${Number(gravity.toFixed(3))} m/s²)`;
}

function errorsOf(recording: Recording): number[] {
  return recording.samples.map(({ error }) => Math.abs(error));
}

/** `settings` is laid between the results and the description. */
export function experimentTab(host: LabHost, playhead: Playhead, settings: Widget): Widget {
  const [description, formula] = [element('p', { class: 'note' }), element('p', { class: 'formula' })];
  const gravity = element('span');
  const [caption, cards] = [element('b'), element('dl', { class: 'headline' })];
  const aid = element('p', { class: 'note' });
  const plot = new ErrorPlot({ height: PLOT_HEIGHT, unit: 's' });
  const exports = exportButtons('Export every step', exportedRun(host));
  const shown: { experiment?: Experiment; result?: Result | null; recorded?: RecordedRun } = {};

  function describe(experiment: Experiment): void {
    setText(description, experiment.description);
    // A line breaks between clauses if it can.
    formula.replaceChildren(
      ...experiment.formula.split(/(?<=[,;:]) /).flatMap((text) => [element('span', {}, text), ' ']),
      gravity,
    );
    setText(caption, withUnit(experiment.headline.label, experiment.headline.unit));
    cards.replaceChildren(...headlineCards(null));
  }

  function plotErrors({ sides: { custom, havok }, experiment: { quantity } }: RecordedRun): void {
    const errors = { custom: errorsOf(custom), havok: havok && errorsOf(havok) };
    plot.show({
      title: withUnit(`Error in ${quantity.label.charAt(0).toLowerCase()}${quantity.label.slice(1)}`, quantity.unit),
      across: custom.samples.map(({ time }) => time),
      errors,
      logarithmic: spansDecades(errors.custom, errors.havok ?? []),
    });
  }

  const results = element('section', { class: 'results' }, caption, cards, aid);
  return {
    root: element('div', {}, formula, results, plot.root, settings.root, description, exports.root),
    refresh() {
      const { experiment, recorded, headline } = host;
      const result = headline.results.at(0);
      if (shown.experiment !== experiment) describe((shown.experiment = experiment));
      if (result !== undefined && shown.result !== result)
        cards.replaceChildren(...headlineCards((shown.result = result)));
      setText(aid, aidNote(result));
      aid.hidden = !result?.aid;
      cards.classList.toggle('stale', headline.running);
      if (recorded && shown.recorded !== recorded) plotErrors((shown.recorded = recorded));
      plot.root.classList.toggle('stale', recorded?.experiment !== experiment);
      setText(gravity, recorded?.experiment === experiment ? gravityNote(recorded.sides.custom.gravity) : '');
      plot.mark(playhead.time);
      settings.refresh();
      exports.refresh();
    },
  };
}
