/** A slim strip of time with a thumb to drag. It keeps no time of its own, so a live run and a recording share it. */
import type { SolverName } from '../../../physics/world.js';
import { element, setAttribute, setText } from '../../panels/dom.js';
import type { Child } from '../../panels/dom.js';
import './timeline-strip.css';

export interface StripMark {
  readonly step: number;
  /** Its tooltip, and what a screen reader says when the thumb is on it. */
  readonly label: string;
  /** A solver's mark says that it drove from here on, and colours the rail. */
  readonly kind: SolverName | 'divergence';
}

/** Places are whole steps. */
export interface StripReading {
  readonly first: number;
  readonly last: number;
  readonly at: number;
  /** Who drove at `first`. */
  readonly solver: SolverName;
  /** In order of step. Those outside the strip are left out. */
  readonly marks: readonly StripMark[];
  /** The short readout beside the rail. */
  readonly text: string;
  /** The place in words, for a screen reader. Default `text`. */
  readonly spoken?: string;
}

export interface StripOptions {
  readonly label: string;
  /** How many steps Page Up, Page Down and an arrow with Shift move. An arrow alone moves one. */
  readonly stride: number;
  /** Asks for a place. The thumb moves when `show` is next told so. */
  readonly seek: (step: number) => void;
  /** Buttons before the rail, and after the readout. */
  readonly before?: readonly Child[];
  readonly after?: readonly Child[];
}

const KEY_DIRECTIONS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  PageDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageUp: 1,
};

export class TimelineStrip {
  readonly root: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #rail = element('div', { class: 'strip-rail' });
  readonly #marks = element('div', { class: 'strip-marks', 'aria-hidden': 'true' });
  readonly #readout = element('span', { class: 'strip-readout', 'aria-hidden': 'true' });

  constructor({ label, stride, seek, before = [], after = [] }: StripOptions) {
    const input = element('input', { type: 'range', step: '1', 'aria-label': label });
    this.#input = input;
    input.addEventListener('input', () => seek(input.valueAsNumber));
    input.addEventListener('keydown', (event) => {
      const direction = KEY_DIRECTIONS[event.key];
      if (!direction || !(event.shiftKey || event.key.startsWith('Page'))) return;
      event.preventDefault();
      // The input clamps the value to its range.
      input.valueAsNumber += direction * stride;
      input.dispatchEvent(new Event('input', { bubbles: true }));
    });
    const track = element('div', { class: 'strip-track' }, this.#rail, this.#marks, input);
    this.root = element('div', { class: 'strip glass', role: 'group', 'aria-label': `${label} controls` });
    this.root.append(...before, track, this.#readout, ...after);
  }

  show({ first, last, at, solver, marks, text, spoken = text }: StripReading): void {
    const input = this.#input;
    setAttribute(input, 'min', String(first));
    setAttribute(input, 'max', String(last));
    if (input.valueAsNumber !== at) input.valueAsNumber = at;
    const shown = marks.filter(({ step }) => step >= first && step <= last);
    const here = shown.filter(({ step }) => step === at).map(({ label }) => label);
    setAttribute(input, 'aria-valuetext', [spoken, ...here].join(', '));
    input.title = shown.map(({ label }) => label).join('\n');
    setText(this.#readout, text);

    const place = (step: number): string =>
      `${(last > first ? (100 * (step - first)) / (last - first) : 0).toFixed(1)}%`;
    const changes = shown.filter(({ kind }) => kind !== 'divergence');
    const bands = [{ step: first, kind: solver }, ...changes].map(
      ({ step, kind }, index) =>
        `var(--${kind}) ${place(step)} ${changes[index] ? place(changes[index].step) : '100%'}`,
    );
    setAttribute(this.#rail, 'style', `--bands: linear-gradient(90deg, ${bands.join()}); --at: ${place(at)}`);
    this.#showMarks(shown, place);
  }

  #showMarks(marks: readonly StripMark[], place: (step: number) => string): void {
    const { children } = this.#marks;
    while (children.length > marks.length) children[marks.length].remove();
    while (children.length < marks.length) this.#marks.append(element('i'));
    marks.forEach(({ step, kind }, index) => {
      setAttribute(children[index], 'data-mark', kind);
      setAttribute(children[index], 'style', `left: ${place(step)}`);
    });
  }
}
