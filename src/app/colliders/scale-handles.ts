/** Handles over the model: one for each axis, and one in the middle for all three. Each is a slider for the keyboard too. */
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { element, setAttribute, svg } from '../panels/dom.js';
import { AXES, SCALE_RANGE, withAxis } from './scale-text.js';

export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Scaling {
  get(): Vec3;
  set(scale: Vec3): void;
}

/** In CSS pixels: the least distance of a handle from the middle, so that two never cover each other. */
const MIN_ARM = 40;
/** In CSS pixels: a drag this long to the right, on the middle handle, doubles the size. */
const DOUBLING = 120;
/** The factor for each press of an arrow key. */
const KEY_FACTOR = 1.1;
/** A drag stops at this share of the scale that it began with, on either side of zero. */
const THINNEST = 0.02;
const KEY_DIRECTIONS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

function tidy(value: number): number {
  return Math.sign(value) * clamp(Number(Math.abs(value).toPrecision(3)), ...SCALE_RANGE);
}

export class ScaleHandles {
  private readonly arms = AXES.map((axis) => svg('path', { 'data-axis': axis }));
  private readonly knobs = [...AXES, 'all'].map((axis, index) => this.createKnob(axis, index));
  readonly root = element(
    'div',
    { class: 'scale-handles' },
    svg('svg', { 'aria-hidden': 'true' }, ...this.arms),
    ...this.knobs,
  );
  /** From the middle to each axis's handle, in CSS pixels. */
  private reaches: readonly Spot[] = [];
  private drag: { readonly from: Spot; readonly scale: Vec3; readonly reach?: Spot } | null = null;

  constructor(private readonly scaling: Scaling) {}

  get dragging(): boolean {
    return this.drag !== null;
  }

  /** `tips` are the ends of the three axes on the screen. */
  show(middle: Spot, tips: readonly Spot[]): void {
    const scale = this.scaling.get();
    this.reaches = tips.map((tip) => {
      const [x, y] = [tip.x - middle.x, tip.y - middle.y];
      const length = Math.hypot(x, y);
      const stretch = this.drag ? 1 : Math.max(1, MIN_ARM / length);
      return length === 0 ? { x: MIN_ARM, y: 0 } : { x: x * stretch, y: y * stretch };
    });
    [...this.reaches, { x: 0, y: 0 }].forEach(({ x, y }, index) => {
      const knob = this.knobs[index];
      knob.style.translate = `${(middle.x + x).toFixed(1)}px ${(middle.y + y).toFixed(1)}px`;
      setAttribute(knob, 'aria-valuenow', String(scale.at(index) ?? scale[0]));
      if (index < AXES.length) setAttribute(this.arms[index], 'd', `M${middle.x} ${middle.y}l${x} ${y}`);
    });
  }

  private createKnob(axis: string, index: number): HTMLElement {
    const label = axis === 'all' ? 'Scale evenly' : `Stretch along ${axis}`;
    const limits = { 'aria-valuemin': String(-SCALE_RANGE[1]), 'aria-valuemax': String(SCALE_RANGE[1]) };
    const attributes = {
      role: 'slider',
      tabindex: '0',
      'data-axis': axis,
      'aria-label': label,
      title: label,
      ...limits,
    };
    const knob = element('div', attributes, axis === 'all' ? '' : axis);
    knob.addEventListener('pointerdown', ({ pointerId, clientX: x, clientY: y }) => {
      knob.setPointerCapture(pointerId);
      this.drag = { from: { x, y }, scale: this.scaling.get(), reach: this.reaches.at(index) };
    });
    knob.addEventListener('pointermove', ({ clientX, clientY }) => {
      if (!this.drag) return;
      const { from, scale, reach } = this.drag;
      const [x, y] = [clientX - from.x, clientY - from.y];
      // The handle stays under the pointer, and mirrors the model when it passes through the middle.
      const factor = reach
        ? 1 + (x * reach.x + y * reach.y) / (reach.x ** 2 + reach.y ** 2)
        : 2 ** ((x - y) / DOUBLING);
      this.stretch(scale, index, Math.abs(factor) < THINNEST ? THINNEST : factor);
    });
    knob.addEventListener('lostpointercapture', () => (this.drag = null));
    knob.addEventListener('keydown', (event) => {
      if (!Object.hasOwn(KEY_DIRECTIONS, event.key)) return;
      event.preventDefault();
      this.stretch(this.scaling.get(), index, KEY_FACTOR ** KEY_DIRECTIONS[event.key]);
    });
    return knob;
  }

  private stretch(scale: Vec3, index: number, factor: number): void {
    if (index < AXES.length) this.scaling.set(withAxis(scale, index, tidy(scale[index] * factor)));
    else
      this.scaling.set(
        vec3.read(
          scale.map((value) => tidy(value * factor)),
          0,
        ),
      );
  }
}
