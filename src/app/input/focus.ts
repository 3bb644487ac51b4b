/** Who gets a key: the game, or the control that has the focus. */

const TYPED_INTO = 'input:not([type=checkbox], [type=range], [type=file]), textarea, select, [contenteditable]';
const PRESSED = 'a, button, summary, input:not([type=range])';
/** They move a slider, and scroll a panel that has no control in it. */
const MOVING_KEYS = /^(Arrow|Page|Home|End)/;
const PRESSING_KEYS = /^(Space|(Numpad)?Enter)$/;

/** A drawer itself only holds the place for Tab. A closed dialog or drawer keeps the focus until the next frame. */
function focusedControl(): HTMLElement | null {
  const target = document.activeElement;
  const isControl = target instanceof HTMLElement && !target.matches('body, canvas#view, .drawer');
  return isControl && target.getClientRects().length > 0 ? target : null;
}

/** Whether the focused element needs this key. The Inspector lies outside `stage`, and keeps the keys it navigates by. */
export function focusWants({ code }: KeyboardEvent, stage: HTMLElement): boolean {
  const control = focusedControl();
  if (control?.matches(TYPED_INTO)) return true;
  const [presses, moves] = [PRESSING_KEYS.test(code), MOVING_KEYS.test(code)];
  if (stage.querySelector('dialog[open]') || (control && !stage.contains(control)))
    return presses || moves || code === 'Escape';
  return control !== null && (control.matches(PRESSED) ? presses : moves);
}

/** A list that was opened and left as it was sends no event, and keeps the focus. */
function isClosedList(target: EventTarget | null): boolean {
  return target instanceof HTMLSelectElement && CSS.supports('selector(:open)') && !target.matches(':open');
}

/**
 * A control that was worked by pointer hands the keys back to the game, or Space would press it again and the arrows
 * would move it. One reached by Tab keeps the focus until Escape, which also drops what was typed.
 */
export function returnFocusToGame(stage: HTMLElement): void {
  let byPointer = false;
  const release = (): void => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && stage.contains(focused) && !focused.closest('dialog')) focused.blur();
  };
  const releaseUnlessTyping = (): void => {
    if (byPointer && !document.activeElement?.matches(TYPED_INTO)) release();
  };
  stage.addEventListener('pointerdown', ({ target }) => {
    byPointer = true;
    // Babylon cancels a press on its canvas, so the browser would leave the focus in a text field.
    if (target instanceof HTMLCanvasElement && document.activeElement instanceof HTMLElement)
      document.activeElement.blur();
  });
  stage.addEventListener('pointerup', releaseUnlessTyping);
  stage.addEventListener('click', releaseUnlessTyping);
  stage.addEventListener('change', () => byPointer && release());
  /** What the focused field held before the typing that it has not yet committed. */
  let committed: string | null = null;
  stage.addEventListener('beforeinput', ({ target }) => {
    if (target instanceof HTMLInputElement) committed ??= target.value;
  });
  for (const type of ['change', 'focusin']) stage.addEventListener(type, () => (committed = null), true);
  const onKey = (event: KeyboardEvent): void => {
    if (event.code === 'Tab') byPointer = false;
    if (byPointer && isClosedList(event.target)) release();
    if (event.code !== 'Escape' || !stage.contains(focusedControl()) || stage.querySelector('dialog[open]')) return;
    if (event.target instanceof HTMLInputElement && committed !== null) event.target.value = committed;
    release();
    // The Escape that leaves a field must not also drop the selection that the field belongs to.
    event.stopPropagation();
  };
  window.addEventListener('keydown', onKey, true);
}
