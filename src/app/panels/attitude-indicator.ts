import { element, setAttribute, svg } from './dom.js';

/** Units of the drawing that the horizon moves for a degree of pitch: at 90° it has just left the dial. */
const PITCH_SCALE = 0.55;
/** In degrees. */
const LADDER = [-60, -30, 30, 60];

/** An artificial horizon: the craft stays put while sky and ground turn behind it. */
export class AttitudeIndicator {
  private readonly world = svg(
    'g',
    {},
    svg('rect', { class: 'sky', x: '-60', y: '-120', width: '120', height: '120' }),
    svg('rect', { class: 'ground', x: '-60', y: '0', width: '120', height: '120' }),
    svg('path', { class: 'horizon', d: 'M-60 0H60' }),
    svg('path', { class: 'ladder', d: LADDER.map((pitch) => `M-10 ${pitch * PITCH_SCALE}h20`).join('') }),
  );
  private readonly craft = svg('path', { class: 'craft', d: 'M-30 0h18l12 8 12-8h18' });
  readonly root = element(
    'div',
    { class: 'attitude', role: 'img', 'aria-label': 'Attitude indicator' },
    svg('svg', { viewBox: '-50 -50 100 100' }, this.world, this.craft),
  );

  /** In degrees. */
  set(pitch: number, roll: number): void {
    const transform = `rotate(${(-roll).toFixed(1)}) translate(0 ${(pitch * PITCH_SCALE).toFixed(1)})`;
    setAttribute(this.world, 'transform', transform);
  }
}
