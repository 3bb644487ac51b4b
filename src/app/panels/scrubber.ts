/** A slider over the steps of a run, with the time beside it. */
import { element, setAttribute, setText } from './dom.js';

export class Scrubber {
  readonly slider = element('input', { type: 'range', min: '0', 'aria-label': 'Time' });
  readonly clock = element('span');

  constructor(seek: (step: number) => void) {
    this.slider.addEventListener('input', () => seek(this.slider.valueAsNumber));
  }

  show(step: number, steps: number, time: string): void {
    setAttribute(this.slider, 'max', String(steps));
    setAttribute(this.slider, 'aria-valuetext', time);
    this.slider.valueAsNumber = step;
    setText(this.clock, time);
  }
}
