/** The two tabs that fill in as a worker scores a list: the sweep over step rates, and the scoreboard. */
import { GROUPS } from '../../compare/lab/experiments.js';
import { SWEEP_RATES } from '../../compare/lab/scoreboard.js';
import type { Result } from '../../compare/lab/scoreboard.js';
import { SOLVERS } from '../../physics/world.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setText } from '../panels/dom.js';
import type { Child } from '../panels/dom.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { ErrorPlot } from './error-plot.js';
import { exportButtons, exportedScores } from './export-buttons.js';
import { figure, withUnit } from './figures.js';
import type { LabHost } from './lab-host.js';
import type { ScoreQueue } from './score-queue.js';

/** In CSS pixels. */
const PLOT_HEIGHT = 190;
/** In Hz: the rates that are labelled on the sweep's axis. */
const RATE_STOPS = [30, 60, 120, 240, 480];
const VERDICTS = { ...SOLVER_LABELS, tie: 'Tie' } as const;

function summary({ results, list, running }: ScoreQueue): string {
  if (running) return `Running ${results.length + 1} of ${list.length}…`;
  if (!results.some((result) => result?.closer)) return 'Without Havok there is no verdict.';
  const count = (verdict: string): number => results.filter((result) => result?.closer === verdict).length;
  const { custom, havok } = SOLVER_LABELS;
  return `${custom} is closer in ${count('custom')}, ${havok} in ${count('havok')}, and they tie in ${count('tie')}.`;
}

interface Section {
  readonly title?: string;
  /** They name the rows, and stay in place as the figures arrive, so that one with the focus keeps it. */
  readonly heads: readonly Child[];
}

function scoreTable(queue: ScoreQueue, title: string, sections: readonly Section[], changed?: () => void): Widget {
  const heads = sections.flatMap((section) => section.heads);
  const columns = [title, ...SOLVERS.map((solver) => `${SOLVER_LABELS[solver]} error`), 'Closer'];
  const cells = heads.map(() => [element('td'), element('td'), element('td')]);
  const rows = heads.map((head, i) => element('tr', {}, element('th', { scope: 'row' }, head), ...cells[i]));
  const top = element('tr', {}, ...columns.map((text) => element('th', { scope: 'col' }, text)));
  const bodies = sections.map((section) => {
    const heading = element(
      'tr',
      {},
      element('th', { scope: 'rowgroup', colspan: String(columns.length) }, section.title ?? ''),
    );
    return element('tbody', {}, ...(section.title ? [heading] : []), ...rows.splice(0, section.heads.length));
  });
  const table = element('table', { class: 'scores' }, element('thead', {}, top), ...bodies);
  const status = element('p', { role: 'status' });
  const progress = element('progress', { max: String(heads.length), 'aria-label': 'Runs finished' });
  let shown: ScoreQueue['results'] | null = null;

  function fill([custom, havok, verdict]: readonly HTMLElement[], result: Result | null | undefined): void {
    const error = (value?: number): string =>
      result && value !== undefined ? `${figure(value, 2)} ${result.unit}` : '';
    custom.replaceChildren(error(result?.customError));
    if (result?.unaided !== undefined) {
      custom.append(element('small', {}, `${error(Math.abs(result.unaided - result.exact))} without ${result.aid}`));
    }
    setText(havok, error(result?.havokError));
    setText(verdict, result === null ? 'Failed' : result?.closer ? VERDICTS[result.closer] : '');
    verdict.dataset.solver = result?.closer ?? '';
  }

  return {
    root: element('div', {}, element('div', { class: 'score-status' }, status, progress), table),
    refresh() {
      if (shown === queue.results) return;
      shown = queue.results;
      setText(status, summary(queue));
      progress.value = queue.results.length;
      progress.hidden = !queue.running;
      cells.forEach((row, i) => fill(row, queue.results.at(i)));
      changed?.();
    },
  };
}

function stack(...parts: (Widget | HTMLElement)[]): Widget {
  return {
    root: element('div', {}, ...parts.map((part) => ('root' in part ? part.root : part))),
    refresh: () => parts.forEach((part) => 'refresh' in part && part.refresh()),
  };
}

export function sweepTab(host: LabHost, settings: Widget): Widget {
  const { sweep } = host;
  const plot = new ErrorPlot({ height: PLOT_HEIGHT, unit: 'Hz', stops: RATE_STOPS });
  const plotErrors = (): void => {
    const { label, unit } = host.experiment.headline;
    const custom = sweep.results.map((result) => result?.customError ?? null);
    const havok = host.havok === 'failed' ? undefined : sweep.results.map((result) => result?.havokError ?? null);
    const title = withUnit(`${label}: error`, unit);
    plot.show({ title, across: SWEEP_RATES, errors: { custom, havok }, logarithmic: true });
  };
  const heads = SWEEP_RATES.map((rate) => `${rate} Hz`);
  const exported = exportedScores(sweep, () => `${host.settings.experiment}-sweep`);
  return stack(
    { root: plot.root, refresh: () => plot.mark(host.settings.rate) },
    settings,
    scoreTable(sweep, 'Step rate', [{ heads }], plotErrors),
    exportButtons('Export the sweep', exported),
  );
}

/** `settings` holds the step rate alone, and `open` shows an experiment. */
export function scoreboardTab(host: LabHost, settings: Widget, open: (name: string) => void): Widget {
  const sections = GROUPS.map((group) => ({
    title: group.title,
    heads: group.experiments.map(({ name, title }) => button('row-link', [title], () => open(name))),
  }));
  const exported = exportedScores(host.scoreboard, () => `scoreboard-${host.settings.rate}hz`);
  return stack(
    settings,
    scoreTable(host.scoreboard, 'Experiment', sections),
    exportButtons('Export the scoreboard', exported),
    element('p', { class: 'note' }, 'Each experiment is run now, in this browser, with its default settings.'),
  );
}
