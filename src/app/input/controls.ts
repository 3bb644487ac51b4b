import { checkDistinct, firstClaim, isLive, ownerOf } from './actions.js';
import type { Action, PadInput } from './action.js';
import { keysOf } from './bound-keys.js';
import { focusWants, returnFocusToGame } from './focus.js';
import { connectedPads, isStandard, readPads } from './gamepad.js';
import { actionId } from './keymap.js';
import { chordOf, plainKey } from './keys.js';
import { TouchControls } from './touch-controls.js';

/** A pad input pressed past this share of its travel runs its command. */
const PAD_PRESS = 0.5;

export interface ControlHooks {
  /** A key or a gamepad button has run an action. */
  afterCommand(): void;
  /** A button was pressed on a gamepad whose layout is unknown. It is told once. */
  unknownGamepad(name: string): void;
}

/** Keyboard, gamepad and touch, read as one. It lives as long as the page. */
export class Controls {
  readonly touch = new TouchControls();
  private actions: readonly Action[] = [];
  /** For each `code` that is down, the key or chord that it counted as. */
  private readonly keys = new Map<string, string>();
  /** What the first and the second player press. */
  private pads = [new Map<PadInput, number>(), new Map<PadInput, number>()];
  /** While a dialog keeps the keys, the actions that still work. */
  private allowed: readonly Action[] | null = null;
  /** Whether there is a second player. */
  private shared = false;
  private toldOfUnknownPad = false;

  constructor(
    stage: HTMLElement,
    private readonly hooks: ControlHooks,
  ) {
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

  /** Lets only these actions run, as while a dialog is open. `null` gives the keys back to the scene. */
  restrictTo(actions: readonly Action[] | null): void {
    this.allowed = actions;
    this.release();
  }

  /** How hard an action is held on any device, from 0 to 1. */
  strength(action: Action): number {
    if (!isLive(action) || !this.allows(action)) return 0;
    const mine = (owner?: Action): boolean => owner !== undefined && actionId(owner) === actionId(action);
    for (const key of this.keys.values())
      if (keysOf(action).includes(key) && mine(ownerOf(key, this.actions))) return 1;
    let strength = this.touch.strength(action);
    const player = playerOf(action);
    for (const input of action.pad ?? []) {
      const pressed = this.pads[player].get(input) ?? 0;
      if (pressed > strength && mine(this.padOwner(input, player))) strength = pressed;
    }
    return strength;
  }

  /** From -1 to 1. */
  axis(negative: Action, positive: Action): number {
    return this.strength(positive) - this.strength(negative);
  }

  /** Gamepads send no events, so they are read afresh for each frame. */
  poll(): void {
    const connected = connectedPads();
    const standard = connected.filter(isStandard);
    const split = this.actions.some((action) => action.player && isLive(action)) ? -1 : standard.length;
    const before = this.pads;
    const changedHands = this.shared !== split < 0;
    this.shared = split < 0;
    // A pad that changes hands while a button is down has not pressed it anew.
    const wasDown = (input: PadInput, player: number): boolean =>
      changedHands || (before[player].get(input) ?? 0) > PAD_PRESS;
    this.pads = [readPads(standard.slice(0, split)), readPads(standard.slice(split))];
    const owners = this.pads.flatMap((pad, player) =>
      [...pad]
        .filter(([input, value]) => value > PAD_PRESS && !wasDown(input, player))
        .map(([input]) => this.padOwner(input, player)),
    );
    for (const action of new Set(owners)) if (action) this.run(action);

    const unknown = connected.find((pad) => !isStandard(pad) && pad.buttons.some(({ pressed }) => pressed));
    if (!unknown || this.toldOfUnknownPad) return;
    this.toldOfUnknownPad = true;
    this.hooks.unknownGamepad(unknown.id);
  }

  private allows(action: Action): boolean {
    return this.allowed?.includes(action) ?? true;
  }

  private release(): void {
    this.keys.clear();
    this.touch.release();
  }

  /** Either player can pause. */
  private padOwner(input: PadInput, player: number): Action | undefined {
    const serves = (action: Action): boolean => playerOf(action) === player || input === 'Start';
    return firstClaim(this.actions.filter((action) => action.pad?.includes(input) && serves(action)));
  }

  private run(action: Action): void {
    if (!action.run || !this.allows(action)) return;
    action.run();
    this.hooks.afterCommand();
  }

  private keyDown(event: KeyboardEvent): void {
    if (event.altKey) return;
    const chord = chordOf(event);
    // Shift is the boost, so every other key works with it down. Ctrl leaves the browser its own shortcuts.
    const key = event.ctrlKey || event.metaKey || ownerOf(chord, this.actions) ? chord : plainKey(event.code);
    const action = ownerOf(key, this.actions);
    if (!action) return;
    event.preventDefault();
    if (!this.allows(action)) return;
    this.keys.set(event.code, key);
    if (!event.repeat || action.repeats) this.run(action);
  }

  private keyUp(event: KeyboardEvent): void {
    // macOS reports no release of other keys while Command is down.
    if (event.key === 'Meta') this.keys.clear();
    else this.keys.delete(event.code);
  }
}

function playerOf({ player }: Action): number {
  return player === 2 ? 1 : 0;
}
