/** A drawer's controls. Each reads its value afresh when refreshed; `null` stands for selected things that differ. */
import type { Widget } from './action-buttons.js';
import { button, element, setAttribute, setText } from './dom.js';

/** From a name in the rules, such as `wind-walk` or `windWalk`, to words. */
export function wordsOf(name: string): string {
  return name.replaceAll('-', ' ').replaceAll(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function titleOf(name: string): string {
  const words = wordsOf(name);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function fixed(root: HTMLElement): Widget {
  return { root, refresh() {} };
}

export const heading = (text: string): Widget => fixed(element('h3', {}, text));
export const command = (text: string, run: () => void): Widget => fixed(button('chip', [text], run));

export function note(text: string | (() => string)): Widget {
  const root = element('p', { class: 'note' });
  return { root, refresh: () => setText(root, typeof text === 'string' ? text : text()) };
}

export function toggle(text: string, isOn: () => boolean | null, set: (on: boolean) => void): Widget {
  const root = button('chip', [text], () => set(!isOn()));
  return { root, refresh: () => setAttribute(root, 'aria-pressed', String(isOn() ?? 'mixed')) };
}

export function listField<T extends string>(
  label: string,
  values: readonly T[],
  get: () => T | null,
  set: (value: T) => void,
): Widget {
  const options = values.map((value) => new Option(titleOf(value), value));
  const mixed = element('option', { hidden: '', disabled: '', value: '' }, 'Mixed');
  const list = element('select', { class: 'chip', 'aria-label': label }, ...options, mixed);
  list.addEventListener('change', () => set(values[list.selectedIndex]));
  return {
    root: element('label', { class: 'field' }, label, list),
    refresh() {
      const value = get() ?? '';
      if (list.value !== value) list.value = value;
    },
  };
}

/** `set` is given whatever was typed, NaN included. The field then shows what `get` gives, so a refusal undoes it. */
export function numberField(label: string, get: () => number | null, set: (value: number) => void): Widget {
  const input = element('input', { type: 'number', min: '0', step: 'any', placeholder: 'Mixed' });
  const write = (): void => {
    const text = String(get() ?? '');
    if (input.value !== text) input.value = text;
  };
  input.addEventListener('change', () => {
    set(input.valueAsNumber);
    write();
  });
  return {
    root: element('label', { class: 'field' }, label, input),
    refresh: () => document.activeElement === input || write(),
  };
}

/** Shows `widget` only while `shown` holds. */
export function onlyIf(shown: () => boolean, widget: Widget): Widget {
  return {
    root: widget.root,
    refresh() {
      widget.root.hidden = !shown();
      if (!widget.root.hidden) widget.refresh();
    },
  };
}
