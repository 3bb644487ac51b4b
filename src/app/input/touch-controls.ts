import { clamp } from '../../core/math/scalar.js';
import { element, icon } from '../panels/dom.js';
import { isLive } from './actions.js';
import type { Action } from './actions.js';
import { actionId } from './keymap.js';

/** The share of the strip's half-width at which it steers fully, so that a thumb need not find the very end. */
const STRIP_TRAVEL = 0.7;

/** A steering strip for the left thumb and buttons for the right. They show on a touch screen only. */
export class TouchControls {
  readonly root = element('div', { class: 'touch' });
  private readonly held = new Map<string, number>();
  private readonly parts = new Map<HTMLElement, Action>();
  private releases: (() => void)[] = [];

  constructor() {
    const show = (): void => document.documentElement.classList.add('touched');
    if (matchMedia('(pointer: coarse)').matches) show();
    window.addEventListener('pointerdown', (event) => event.pointerType === 'touch' && show(), true);
    this.root.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  bind(actions: readonly Action[]): void {
    this.release();
    this.releases = [];
    this.parts.clear();
    const end = (side: string): Action | undefined =>
      actions.find(({ touch }) => touch && 'strip' in touch && touch.strip === side);
    const [left, right] = [end('left'), end('right')];
    const buttons = actions.flatMap((action) =>
      action.touch && 'button' in action.touch ? [this.button(action, action.touch.button)] : [],
    );
    this.root.replaceChildren(
      ...(left && right ? [this.strip(left, right)] : []),
      element('div', { class: 'touch-buttons' }, ...buttons),
    );
  }

  /** Hides the controls of another mode. */
  refresh(): void {
    for (const [part, action] of this.parts) part.toggleAttribute('hidden', !isLive(action));
  }

  strength(action: Action): number {
    return this.held.get(actionId(action)) ?? 0;
  }

  release(): void {
    for (const release of this.releases) release();
  }

  private button(action: Action, text: string): HTMLElement {
    const pad = element('button', { class: 'touch-button', type: 'button', tabindex: '-1' }, text);
    pad.addEventListener('pointerdown', () => action.run?.());
    this.track(pad, (event) => this.held.set(actionId(action), event ? 1 : 0));
    this.parts.set(pad, action);
    return pad;
  }

  private strip(left: Action, right: Action): HTMLElement {
    const strip = element(
      'div',
      { class: 'touch-strip', role: 'group', 'aria-label': 'Steering' },
      icon('left'),
      element('span', { class: 'touch-knob' }),
      icon('right'),
    );
    this.track(strip, (event) => {
      const box = strip.getBoundingClientRect();
      const offset = event ? (2 * (event.clientX - box.left)) / box.width - 1 : 0;
      const steer = clamp(offset / STRIP_TRAVEL, -1, 1);
      this.held.set(actionId(left), Math.max(0, -steer)).set(actionId(right), Math.max(0, steer));
      strip.style.setProperty('--steer', String(steer));
    });
    this.parts.set(strip, left);
    return strip;
  }

  /** Reports the finger that came down on `target` wherever it moves, and then `null` however it leaves. */
  private track(target: HTMLElement, report: (event: PointerEvent | null) => void): void {
    let finger: number | null = null;
    const release = (): void => {
      finger = null;
      target.classList.remove('held');
      report(null);
    };
    target.addEventListener('pointerdown', (event) => {
      finger = event.pointerId;
      target.classList.add('held');
      report(event);
    });
    window.addEventListener('pointermove', (event) => event.pointerId === finger && report(event));
    for (const type of ['pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, (event) => event.pointerId === finger && release());
    }
    this.releases.push(release);
  }
}
