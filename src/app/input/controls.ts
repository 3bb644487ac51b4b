import { checkDistinct, firstClaim, isLive, ownerOf } from './actions.js';
import type { Action, PadInput } from './actions.js';
import { keysOf } from './bound-keys.js';
import { focusWants, returnFocusToGame } from './focus.js';
import { connectedPads, readPads } from './gamepad.js';
import { actionId } from './keymap.js';
import { chordOf, plainKey } from './keys.js';
import { TouchControls } from './touch-controls.js';

/** A pad input pressed past this share of its travel runs its command. */
const PAD_PRESS = 0.5;

/** Keyboard, gamepad and touch, read as one. It lives as long as the page. */
export class Controls {
  readonly touch = new TouchControls();
  private actions: readonly Action[] = [];
  /** For each `code` that is down, the key or chord that it counted as. */
  private readonly keys = new Map<string, string>();
  private pad = new Map<PadInput, number>();
  private readonly afterCommand: () => void;

  /** `afterCommand` is called when a key or a gamepad button has run an action. */
  constructor(stage: HTMLElement, afterCommand: () => void) {
    this.afterCommand = afterCommand;
    returnFocusToGame(stage);
    window.addEventListener('keydown', (event) => focusWants(event, stage) || this.keyDown(event));
    window.addEventListener('keyup', (event) => this.keyUp(event), true);
    // A key released while the page is not listening sends no event, and would stay held for good.
    window.addEventListener('contextmenu', () => this.keys.clear());
    window.addEventListener('blur', () => this.release());
    document.addEventListener('visibilitychange', () => this.release());
  }

  bind(actions: readonly Action[]): void {
    checkDistinct(actions);
    this.actions = actions;
    this.touch.bind(actions);
  }

  /** How hard an action is held on any device, from 0 to 1. */
  strength(action: Action): number {
    if (!isLive(action)) return 0;
    const mine = (owner?: Action): boolean => owner !== undefined && actionId(owner) === actionId(action);
    for (const key of this.keys.values())
      if (keysOf(action).includes(key) && mine(ownerOf(key, this.actions))) return 1;
    let strength = this.touch.strength(action);
    for (const input of action.pad ?? []) {
      const pressed = this.pad.get(input) ?? 0;
      if (pressed > strength && mine(this.padOwner(input))) strength = pressed;
    }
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
    const pressed = [...this.pad].filter(
      ([input, value]) => value > PAD_PRESS && (before.get(input) ?? 0) <= PAD_PRESS,
    );
    for (const action of new Set(pressed.map(([input]) => this.padOwner(input)))) if (action) this.run(action);
  }

  private release(): void {
    this.keys.clear();
    this.touch.release();
  }

  private padOwner(input: PadInput): Action | undefined {
    return firstClaim(this.actions.filter(({ pad }) => pad?.includes(input)));
  }

  private run(action: Action): void {
    if (!action.run) return;
    action.run();
    this.afterCommand();
  }

  private keyDown(event: KeyboardEvent): void {
    if (event.altKey) return;
    const chord = chordOf(event);
    // Shift is the boost, so every other key works with it down. Ctrl leaves the browser its own shortcuts.
    const key = event.ctrlKey || event.metaKey || ownerOf(chord, this.actions) ? chord : plainKey(event.code);
    const action = ownerOf(key, this.actions);
    if (!action) return;
    event.preventDefault();
    this.keys.set(event.code, key);
    if (!event.repeat || action.repeats) this.run(action);
  }

  private keyUp(event: KeyboardEvent): void {
    // macOS reports no release of other keys while Command is down.
    if (event.key === 'Meta') this.keys.clear();
    else this.keys.delete(event.code);
  }
}
