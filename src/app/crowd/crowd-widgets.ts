/** The small pieces round the view: the gallery's list, the explanation, and the counts. */
import { SCENARIOS } from '../../crowd/scenarios/gallery.js';
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, setText } from '../panels/dom.js';
import type { RunningMean } from '../panels/running-mean.js';
import type { Editor } from './editor.js';

export function scenarioPicker(current: () => Scenario, choose: (scenario: Scenario) => void): Widget {
  const own = element('option', { hidden: '', disabled: '' });
  const options = SCENARIOS.map(({ id, title }) => new Option(title, id));
  const root = element('select', { class: 'chip', 'aria-label': 'Scenario' }, ...options, own);
  root.addEventListener('change', () => choose(SCENARIOS[root.selectedIndex]));
  let written: Scenario | null = null;
  return {
    root,
    refresh() {
      if (written === current()) return;
      written = current();
      const index = SCENARIOS.indexOf(written);
      setText(own, index < 0 ? written.title : '');
      root.selectedIndex = index < 0 ? SCENARIOS.length : index;
    },
  };
}

/** The scenario's explanation, with `below` under it. */
export function story(current: () => Scenario, below: Widget): Widget {
  const [title, text] = [element('summary'), element('p')];
  return {
    root: element('details', { class: 'crowd-story glass', open: '' }, title, text, below.root),
    refresh() {
      setText(title, current().title);
      setText(text, current().text);
      below.refresh();
    },
  };
}

/** `tickTime` is in milliseconds. */
export function statusLine(editor: Editor, tickTime: RunningMean): Widget {
  const [counts, stock] = [element('b'), element('span')];
  const whole = (value: number): string => value.toLocaleString('en-US');
  return {
    root: element('p', { class: 'crowd-status glass' }, counts, stock),
    refresh() {
      const { length } = editor.world.units;
      const { gold, wood } = editor.crowd.stockOf(editor.selection.units[0]?.owner ?? 0);
      setText(counts, `${whole(length)} ${length === 1 ? 'unit' : 'units'} · ${tickTime.value.toFixed(2)} ms a tick`);
      setText(stock, gold + wood > 0 ? ` · ${whole(gold)} gold · ${whole(wood)} wood` : '');
    },
  };
}
