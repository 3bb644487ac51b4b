import { KeyboardEventTypes } from '@babylonjs/core/Events/keyboardEvents.js';
import type { KeyboardInfo } from '@babylonjs/core/Events/keyboardEvents.js';
import { checkKeys, refuse } from '../core/checks.js';

export const ACTIONS = [
  'forward',
  'back',
  'left',
  'right',
  'brake',
  'drift',
  'boost',
  'jump',
  'respawn',
  'camera',
] as const;
export type BoardAction = (typeof ACTIONS)[number];

/** For each action, `KeyboardEvent.code`s. */
export type KeyBindings = Readonly<Record<BoardAction, readonly string[]>>;

/** By place on the keyboard, so that W, A, S and D lie together on every layout. */
const DEFAULT_KEYS: KeyBindings = {
  forward: ['ArrowUp', 'KeyW'],
  back: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  brake: [],
  drift: ['Space'],
  boost: ['ShiftLeft', 'ShiftRight'],
  jump: ['KeyE'],
  respawn: ['KeyR'],
  camera: ['KeyC'],
};

/** Every code is a capitalised word. A letter such as `w` is a `KeyboardEvent.key`, and would never be heard. */
const CODE = /^[A-Z]\w+$/;
const MODIFIER = /^(Control|Meta|Alt)/;

/** The default keys, with those of some actions replaced. A key that is given loses its default action. */
export function checkBindings(changes: Partial<Record<BoardAction, string | readonly string[]>> = {}): KeyBindings {
  checkKeys('keys', changes, ACTIONS);
  const given = Object.values(changes).flat();
  const bindings = { ...DEFAULT_KEYS };
  for (const action of ACTIONS) {
    const codes = [changes[action] ?? DEFAULT_KEYS[action].filter((code) => !given.includes(code))].flat();
    for (const code of codes) {
      if (typeof code !== 'string' || !CODE.test(code))
        refuse(`keys.${action}`, 'a key\'s code, such as "KeyW" or "Space", or a list of them', code);
    }
    bindings[action] = codes;
  }
  return bindings;
}

/** The keys that are down. */
export class BoardKeys {
  private readonly down = new Set<string>();
  /** Jump keys pressed since the last step, so that a tap between two steps still counts. */
  private readonly tapped = new Set<string>();

  constructor(
    public bindings: KeyBindings,
    private readonly onPress: (action: BoardAction) => void,
  ) {}

  /**
   * Keys are tracked even while the board is not `listening`, so that one held through a countdown counts when it ends.
   */
  onKey({ type, event }: KeyboardInfo, listening: boolean): void {
    if (type === KeyboardEventTypes.KEYUP) return void this.down.delete(event.code);
    const actions = ACTIONS.filter((action) => this.bindings[action].includes(event.code));
    // A modifier makes a shortcut of a key, unless the modifier itself is bound.
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (actions.length === 0 || (modified && ![event.code, ...this.down].some((code) => MODIFIER.test(code)))) return;
    // The arrows and the space bar would scroll the page.
    if (listening) event.preventDefault();
    if (this.down.has(event.code)) return;
    this.down.add(event.code);
    if (!listening) return;
    if (actions.includes('jump')) this.tapped.add(event.code);
    for (const action of actions) this.onPress(action);
  }

  release(): void {
    this.down.clear();
    this.tapped.clear();
  }

  endStep(): void {
    this.tapped.clear();
  }

  /** 1 or 0. */
  strength(action: BoardAction): number {
    return Number(this.bindings[action].some((code) => this.down.has(code) || this.tapped.has(code)));
  }
}
