/** A scene lists its actions in one table. The keys, the gamepad, the touch controls and the help all come from it. */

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
  /** What a rebound key is stored under, within its scene. It is the label unless given, so give it to reword one. */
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
}

const KEY_LABELS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  ShiftLeft: 'Shift',
  ShiftRight: 'Shift',
  Escape: 'Esc',
  Period: '.',
  Comma: ',',
  Slash: '?',
  BracketLeft: '[',
  BracketRight: ']',
};

/** What is printed on an action's keys. */
export function keyLabels(action: Action): string[] {
  return [...new Set(action.keys.map((code) => KEY_LABELS[code] ?? code.replace(/^(Key|Digit)/, '')))];
}

/** The key to name in a message. Ask when the message is shown, as the key can change. */
export function keyName(action: Action): string {
  return keyLabels(action).at(0) ?? 'no key';
}

/** Throws if two actions that are always live want one key or button, as only one of them would ever be reached. */
export function checkDistinct(actions: readonly Action[]): void {
  const owners = new Map<string, Action>();
  for (const action of actions.filter(({ when }) => !when)) {
    for (const input of [...action.keys, ...(action.pad ?? [])]) {
      const owner = owners.get(input);
      if (owner) throw new Error(`“${owner.label}” and “${action.label}” both use ${input}.`);
      owners.set(input, action);
    }
  }
}
