/** The sandbox drawer's controls. Each reads its value from the run afresh, so a rewind moves it too. */
import { group } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../../panels/dom.js';

export interface Choice {
  readonly label: string;
  readonly choose: () => void;
  /** Left out for a button that only acts. */
  readonly chosen?: () => boolean;
}

export function choices(label: string, options: readonly Choice[], className = 'choices'): Widget {
  const chips = options.map(({ label: text, choose, chosen }): Widget => {
    const root = button('chip', [text], choose);
    return { root, refresh: () => chosen && setAttribute(root, 'aria-pressed', String(chosen())) };
  });
  return group(className, label, chips);
}

export interface SliderOptions {
  readonly label: string;
  readonly range: readonly [min: number, max: number, step: number];
  readonly format: (value: number) => string;
  readonly read: () => number;
  readonly write: (value: number) => void;
}

export function slider({ label, range: [min, max, step], format, read, write }: SliderOptions): Widget {
  const input = element('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}`, 'aria-label': label });
  const shown = element('span', { 'aria-hidden': 'true' });
  input.addEventListener('input', () => write(input.valueAsNumber));
  return {
    root: element('label', { class: 'sandbox-slider' }, label, input, shown),
    refresh() {
      const value = read();
      if (Math.abs(input.valueAsNumber - value) > step / 2) input.valueAsNumber = value;
      setText(shown, format(value));
      setAttribute(input, 'aria-valuetext', format(value));
    },
  };
}

/** A line of small print, which is left out while it is empty. */
export function note(text: () => string, className = 'note'): Widget {
  const root = element('p', { class: className });
  return {
    root,
    refresh() {
      setText(root, text());
      root.hidden = root.textContent === '';
    },
  };
}

export function section(title: string, widgets: readonly Widget[]): Widget {
  const made = group('sandbox-section', title, widgets);
  made.root.prepend(element('h3', {}, title));
  return made;
}
