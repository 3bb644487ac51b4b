import { checkDistinct } from './actions.js';
import type { Action, PadInput } from './actions.js';
import { focusWants, returnFocusToGame } from './focus.js';
import { connectedPads, readPads } from './gamepad.js';
import { TouchControls } from './touch-controls.js';

/** A pad input pressed past this share of its travel runs its command. */
const PAD_PRESS = 0.5;

/** Keyboard, gamepad and touch, read as one. It lives as long as the page. */
export class Controls {
  readonly touch = new TouchControls();
  private actions: readonly Action[] = [];
  private readonly keys = new Set<string>();
  private pad = new Map<PadInput, number>();
  private readonly afterCommand: () => void;

  /** `afterCommand` is called when a key or a gamepad button has run an action. */
  constructor(stage: HTMLElement, afterCommand: () => void) {
    this.afterCommand = afterCommand;
    returnFocusToGame(stage);
    window.addEventListener('keydown', (event) => focusWants(event, stage) || this.keyDown(event));
    window.addEventListener('keyup', (event) => this.keyUp(event), true);
    // A key released while the page is not listening sends no event, and would stay held for good.
    for (const type of ['blur', 'contextmenu']) window.addEventListener(type, () => this.keys.clear());
    window.addEventListener('blur', () => this.touch.release());
    document.addEventListener('visibilitychange', () => this.keys.clear());
  }

  bind(actions: readonly Action[]): void {
    checkDistinct(actions);
    this.actions = actions;
    this.touch.bind(actions);
  }

  /** How hard an action is held on any device, from 0 to 1. */
  strength(action: Action): number {
    if (action.keys.some((code) => this.keys.has(code))) return 1;
    let strength = this.touch.strength(action);
    for (const input of action.pad ?? []) strength = Math.max(strength, this.pad.get(input) ?? 0);
    return strength;
  }

  /** From -1 to 1. */
  axis(negative: Action, positive: Action): number {
    return this.strength(positive) - this.strength(negative);
  }

  /** Gamepads send no events, so they are read afresh for each frame. */
  poll(): void {
    const before = this.pad;
    this.pad = readPads(connectedPads());
    const pressed = (input: PadInput): boolean =>
      (this.pad.get(input) ?? 0) > PAD_PRESS && (before.get(input) ?? 0) <= PAD_PRESS;
    for (const action of this.actions) if (action.pad?.some(pressed)) this.run(action);
  }

  private run(action: Action): void {
    if (!action.run) return;
    action.run();
    this.afterCommand();
  }

  private keyDown(event: KeyboardEvent): void {
    if (event.altKey) return;
    const control = event.ctrlKey || event.metaKey ? 'Ctrl+' : '';
    const owner = (key: string): Action | undefined => {
      const wanting = this.actions.filter(({ keys }) => keys.includes(key));
      return wanting.find(({ when }) => when?.()) ?? wanting.find(({ when }) => !when);
    };
    const action =
      owner(`${control}${event.shiftKey ? 'Shift+' : ''}${event.code}`) ?? (control ? undefined : owner(event.code));
    if (!action) return;
    event.preventDefault();
    this.keys.add(event.code);
    if (!event.repeat || action.repeats) this.run(action);
  }

  private keyUp(event: KeyboardEvent): void {
    // macOS reports no release of other keys while Command is down.
    if (event.key === 'Meta') this.keys.clear();
    else this.keys.delete(event.code);
  }
}
