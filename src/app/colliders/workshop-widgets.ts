/** The small pieces round the view: the choice of model, the legend, and the notice of work in progress. */
import type { ColliderKind } from '../../colliders/collider.js';
import { SAMPLES } from '../../colliders/samples/samples.js';
import type { Action } from '../input/actions.js';
import { describe } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setText } from '../panels/dom.js';
import { GAP_CSS, KINDS } from './kind-colors.js';
import { formatLength } from './length-format.js';
import { swatch } from './node-list.js';
import { SLOW_JOB } from './workshop-host.js';
import type { Source, WorkshopHost } from './workshop-host.js';

export function samplePicker(host: WorkshopHost, next: Action): Widget {
  const own = element('option', { hidden: '', disabled: '' });
  const root = element(
    'select',
    { class: 'chip', 'aria-label': 'Sample' },
    ...SAMPLES.map(({ name, title }) => new Option(title, name)),
    own,
  );
  describe(root, next);
  let written: Source | null = null;
  root.addEventListener('change', () => {
    written = null;
    host.openSample(SAMPLES[root.selectedIndex]);
  });
  return {
    root,
    refresh() {
      if (!host.shown || host.busy || written === host.shown.source) return;
      written = host.shown.source;
      setText(own, written.sample ? '' : written.name);
      root.selectedIndex = written.sample ? SAMPLES.indexOf(written.sample) : SAMPLES.length;
    },
  };
}

/** The kinds of collider that are in sight, and the size of the floor's squares, which `pitch` gives in metres. */
export function kindLegend(host: WorkshopHost, pitch: () => number): Widget {
  const entry = (color: string, label: string): HTMLElement => element('span', {}, swatch(color), label);
  const kinds = Object.entries(KINDS).map(([kind, { css, label }]) => ({
    kind: kind as ColliderKind,
    root: entry(css, label),
  }));
  const [gap, grid] = [entry(GAP_CSS, 'Gap'), element('span', { class: 'note' })];
  const root = element(
    'div',
    { class: 'kind-legend glass', role: 'group', 'aria-label': 'Legend' },
    ...kinds.map((each) => each.root),
    gap,
    grid,
  );
  return {
    root,
    refresh() {
      root.hidden = !host.shown;
      if (!host.shown) return;
      const { set, faulty } = host.shown.outcome;
      const present = new Set([...set.colliders, ...(faulty?.colliders ?? [])].map(({ shape }) => shape.type));
      for (const each of kinds) each.root.hidden = !present.has(each.kind);
      gap.hidden = !faulty;
      setText(grid, `${present.size === 0 ? 'No colliders. ' : ''}Grid ${formatLength(pitch())}`);
    },
  };
}

/** `redraw` keeps a paused page refreshing while the worker runs. */
export function jobNotice(host: WorkshopHost, redraw: () => void): Widget {
  const [label, bar] = [element('p'), element('progress', { max: '1', 'aria-label': 'Progress' })];
  const root = element(
    'div',
    { class: 'notice job', hidden: '' },
    label,
    bar,
    button('', ['Cancel'], () => host.cancel()),
  );
  let timer = 0;
  return {
    root,
    refresh() {
      const { job } = host;
      // Once shown, it stays from reading through to building.
      root.hidden = !job || (root.hidden && performance.now() - job.started < SLOW_JOB);
      clearTimeout(timer);
      if (!job) return;
      timer = window.setTimeout(redraw, SLOW_JOB);
      setText(label, job.label);
      if (job.share === null) bar.removeAttribute('value');
      else bar.value = job.share;
    },
  };
}
