/** Something that a person can do, and the keys, buttons and touch controls that do it. */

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
   * `Ctrl+KeyZ`, `Shift+KeyZ` or `Ctrl+Shift+KeyZ`, and Command counts as Ctrl. With Ctrl, `KeyZ` is the letter Z
   * wherever it lies. The first is shown on buttons. A person can rebind them, so name a key in a message with `keyName`.
   */
  readonly keys: readonly string[];
  readonly pad?: readonly PadInput[];
  /** While such an action is live, the last gamepad serves the second player's actions alone. */
  readonly player?: 2;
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
