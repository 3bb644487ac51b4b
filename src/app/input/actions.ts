/** A scene lists its actions in one table. The keys, the gamepad, the touch controls and the help all come from it. */
import { keysOf } from './bound-keys.js';
import { actionId } from './keymap.js';

/** The buttons of the browser's standard gamepad layout, in order of index. */
export const PAD_BUTTONS = [
  'A',
  'B',
  'X',
  'Y',
  'LB',
  'RB',
  'LT',
  'RT',
  'Back',
  'Start',
  'L3',
  'R3',
  'D-pad up',
  'D-pad down',
  'D-pad left',
  'D-pad right',
] as const;

export type PadInput = (typeof PAD_BUTTONS)[number] | 'Stick left' | 'Stick right';

export interface Action {
  /** What a rebound key is stored under, within its scene. By default it is the group and the label. */
  readonly id?: string;
  readonly label: string;
  /** Its heading in the help. */
  readonly group: string;
  /**
   * Its default keys, as values of `KeyboardEvent.code`, so WASD keeps its shape on any layout. A chord is written
   * `Ctrl+KeyZ`, `Shift+KeyZ` or `Ctrl+Shift+KeyZ`, and Command counts as Ctrl. The first is shown on buttons.
   * A person can rebind them, so name a key in a message with `keyName`.
   */
  readonly keys: readonly string[];
  readonly pad?: readonly PadInput[];
  /** Its place on a touch screen: an end of the steering strip, or a button with this text. */
  readonly touch?: { readonly strip: 'left' | 'right' } | { readonly button: string };
  /** Names it in the reminder that stays on screen. Actions with the same hint share a line. */
  readonly hint?: string;
  /** Runs once for each press. An action without it is held, and is read with `Controls.strength`. */
  readonly run?: () => void;
  /** A held key runs it again and again. */
  readonly repeats?: boolean;
  /**
   * Makes it live, and listed, in one mode only. While it is live it takes its keys and buttons from any action
   * without a `when`. Two actions that both have one may share a key if they are never live together.
   */
  readonly when?: () => boolean;
  /** While it holds, the action is neither run nor listed. Unlike `when`, it leaves the action's keys its own. */
  readonly suspended?: () => boolean;
}

export { keyLabels, keyName } from './bound-keys.js';

/** Makes a table of commands into actions. Each is stored under its name in the table. */
export function bindActions<Name extends string>(
  table: Readonly<Record<Name, Action>>,
  runs: Readonly<Record<Name, () => void>>,
): Readonly<Record<Name, Action>> {
  const bound: Record<Name, Action> = { ...table };
  for (const name in table) bound[name] = { id: name, ...table[name], run: runs[name] };
  return bound;
}

export function isLive(action: Action): boolean {
  return !action.suspended?.() && (action.when?.() ?? true);
}

/** Which of the actions that want one key or button gets it now. */
export function firstClaim(wanting: readonly Action[]): Action | undefined {
  const live = wanting.filter(isLive);
  return live.find(({ when }) => when) ?? live.at(0);
}

export function ownerOf(key: string, actions: readonly Action[]): Action | undefined {
  return firstClaim(actions.filter((action) => keysOf(action).includes(key)));
}

/** Throws if two actions have one id, or if two that are always live want one key or button. */
export function checkDistinct(actions: readonly Action[]): void {
  const twice = actions.map(actionId).find((id, index, ids) => ids.indexOf(id) !== index);
  if (twice !== undefined) throw new Error(`Two actions have the id “${twice}”.`);
  const owners = new Map<string, Action>();
  for (const action of actions.filter(({ when }) => !when)) {
    for (const input of [...action.keys, ...(action.pad ?? [])]) {
      const owner = owners.get(input);
      if (owner) throw new Error(`“${owner.label}” and “${action.label}” both use ${input}.`);
      owners.set(input, action);
    }
  }
}
