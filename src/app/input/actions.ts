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
  readonly label: string;
  /** Its heading in the help. */
  readonly group: string;
  /** Values of `KeyboardEvent.code`, so WASD keeps its shape on any layout. The first is shown on buttons. */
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

/** Throws if two actions want one key or button, as only one of them would ever be reached. */
export function checkDistinct(actions: readonly Action[]): void {
  const owners = new Map<string, Action>();
  for (const action of actions) {
    for (const input of [...action.keys, ...(action.pad ?? [])]) {
      const owner = owners.get(input);
      if (owner) throw new Error(`“${owner.label}” and “${action.label}” both use ${input}.`);
      owners.set(input, action);
    }
  }
}
