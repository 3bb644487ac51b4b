/** Keys and chords as they are stored, `KeyW` or `Ctrl+Shift+KeyZ`, and as they are shown. */

const KEY_PATTERN = /^(Ctrl\+)?(Shift\+)?[A-Z][A-Za-z0-9]{1,23}$/;

const LABELS = new Map(
  Object.entries({
    ArrowUp: '↑',
    ArrowDown: '↓',
    ArrowLeft: '←',
    ArrowRight: '→',
    ShiftLeft: 'Shift',
    Escape: 'Esc',
    Period: '.',
    Comma: ',',
    Slash: '?',
    BracketLeft: '[',
    BracketRight: ']',
    Minus: '-',
    Equal: '=',
    NumpadAdd: 'Num +',
    NumpadSubtract: 'Num -',
    Semicolon: ';',
    Quote: "'",
    Backquote: '`',
    Backslash: '\\',
  }),
);

/** What moves the focus, changes other keys, or is the browser's own. */
const RESERVED = /^(Tab|(Control|Meta|Alt)(Left|Right)|\w+Lock|ContextMenu|PrintScreen|F5|F11|F12|Unidentified)$/;
/** A page is never told of these, or would trap a person if it took them. */
const BROWSER_CHORDS = /^Ctrl\+(Shift\+)?Key[LNQRTW]$/;

/** The two Shift keys count as one. */
export function plainKey(code: string): string {
  return code === 'ShiftRight' ? 'ShiftLeft' : code;
}

/** A chord with Ctrl follows the letter, as in every program. A keyboard without Latin letters goes by their places. */
function letterKey({ code, key }: Pick<KeyboardEvent, 'code' | 'key'>): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return code.startsWith('Key') && /^[!-~]$/.test(key) ? 'Unidentified' : plainKey(code);
}

export function chordOf(event: Pick<KeyboardEvent, 'code' | 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey'>): string {
  const ctrl = event.ctrlKey || event.metaKey;
  const key = ctrl ? letterKey(event) : plainKey(event.code);
  return `${ctrl ? 'Ctrl+' : ''}${event.shiftKey && key !== 'ShiftLeft' ? 'Shift+' : ''}${key}`;
}

export function canBind(key: string): boolean {
  return KEY_PATTERN.test(key) && !RESERVED.test(key.slice(key.lastIndexOf('+') + 1)) && !BROWSER_CHORDS.test(key);
}

/** `layout` gives the character that each code types on this keyboard. Without it, the labels are of a US one. */
export function keyLabel(key: string, layout?: ReadonlyMap<string, string>): string {
  const split = key.lastIndexOf('+') + 1;
  const code = key.slice(split);
  // Digits are printed on every keyboard's top row, even where they need Shift. A chord names its letter.
  const typed = /Digit|^Ctrl\+.*Key/.test(key) ? undefined : layout?.get(code);
  const usual = LABELS.get(code) ?? code.replace(/^(Key|Digit)/, '').replace('Numpad', 'Num ');
  const capital = typed?.toUpperCase().length === 1 ? typed.toUpperCase() : typed;
  return key.slice(0, split) + (capital && capital !== '/' ? capital : usual);
}
