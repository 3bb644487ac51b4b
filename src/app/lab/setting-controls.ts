/** A slider with a number field, or a row of choices, for one setting. */
import type { ChoiceParameter, NumberParameter, Parameter } from '../../compare/lab/experiment.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute } from '../panels/dom.js';
import { withUnit } from './figures.js';

export interface Binding {
  get(): number | string;
  /** A refused value leaves the setting as it was. */
  set(text: string): void;
}

function choiceControl({ label, choices }: ChoiceParameter, binding: Binding): Widget {
  const chips = choices.map((choice) => button('chip', [choice], () => binding.set(choice)));
  const row = element('div', { class: 'choices', role: 'group', 'aria-label': label }, ...chips);
  return {
    root: element('div', { class: 'setting' }, element('span', {}, label), row),
    refresh: () => chips.forEach((chip, i) => setAttribute(chip, 'aria-pressed', String(choices[i] === binding.get()))),
  };
}

function numberControl({ label, unit, min, max, step }: NumberParameter, binding: Binding): Widget {
  const name = withUnit(label, unit);
  const limits = { min: String(min), max: String(max), step: String(step) };
  const slider = element('input', { type: 'range', 'aria-label': name, ...limits });
  const field = element('input', { type: 'text', inputmode: 'decimal', 'aria-label': `${name}, typed` });
  let shown: number | string | null = null;
  slider.addEventListener('input', () => binding.set(slider.value));
  field.addEventListener('change', () => {
    shown = null;
    // Many phones offer only a comma on their decimal keypad.
    binding.set(field.value.replace(',', '.'));
  });
  return {
    root: element('div', { class: 'setting' }, element('span', {}, name), slider, field),
    refresh() {
      // Only on a change: writing each frame would undo what is being typed.
      if (shown !== binding.get()) slider.value = field.value = String((shown = binding.get()));
    },
  };
}

export function settingControl(parameter: Parameter, binding: Binding): Widget {
  return 'choices' in parameter ? choiceControl(parameter, binding) : numberControl(parameter, binding);
}
