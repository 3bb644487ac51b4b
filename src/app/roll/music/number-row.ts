import type { Widget } from '../../panels/action-buttons.js';
import { element } from '../../panels/dom.js';

export interface NumberRow {
  readonly label: string;
  /** Of the slider. `set` judges what is typed. */
  readonly range: readonly [min: number, max: number, step: number];
  /** Whether the value follows a drag, or waits for its end because each change makes a new level. */
  readonly live?: boolean;
  get(): number;
  set(value: number): void;
}

/** A slider with a field to type in. After a refused or unreadable value, both show the old one again. */
export function numberRow(row: NumberRow): Widget {
  const [min, max, step] = row.range.map(String);
  const slider = element('input', { type: 'range', min, max, step, 'aria-label': row.label });
  const field = element('input', { type: 'number', step: 'any', 'aria-label': `${row.label}, typed` });
  let shown: number | null = null;
  const commit = ({ valueAsNumber }: HTMLInputElement): void => {
    shown = null;
    if (Number.isFinite(valueAsNumber)) row.set(valueAsNumber);
  };
  slider.addEventListener('input', () => (row.live ? commit(slider) : (field.value = slider.value)));
  for (const input of [slider, field]) input.addEventListener('change', () => commit(input));
  return {
    root: element('div', { class: 'number-row' }, element('span', {}, row.label), slider, field),
    refresh() {
      // Only on a change: writing each frame would undo a drag, or what is being typed.
      if (shown !== row.get()) slider.value = field.value = String((shown = row.get()));
    },
  };
}
