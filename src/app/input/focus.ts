/** Who gets a key: the game, or the control that has the focus. */

const TYPED_INTO = 'input:not([type=checkbox], [type=range], [type=file]), textarea, select, [contenteditable]';
const PRESSED_BY_SPACE = 'button, summary, input';
const MOVED_BY_ARROWS = 'input[type=range], [tabindex]:not(canvas)';

/** Whether the focused element needs this key. The Inspector lies outside `stage`, and keeps the keys it navigates by. */
export function focusWants(event: KeyboardEvent, stage: HTMLElement): boolean {
  const { code } = event;
  const target = document.activeElement;
  if (!(target instanceof HTMLElement) || target === document.body) return false;
  // A closed dialog or drawer keeps the focus until the next frame.
  if (target.getClientRects().length === 0) return false;
  if (target.matches(TYPED_INTO)) return true;
  const scrolls = !stage.contains(target) || target.closest('dialog') !== null;
  if (code === 'Space' || code === 'Enter') return scrolls || target.matches(PRESSED_BY_SPACE);
  return code.startsWith('Arrow') && (scrolls || target.matches(MOVED_BY_ARROWS));
}

/** A list that was opened and left as it was sends no event, and keeps the focus. */
function isClosedList(target: EventTarget | null): boolean {
  return target instanceof HTMLSelectElement && CSS.supports('selector(:open)') && !target.matches(':open');
}

/**
 * A control that was worked by pointer hands the keys back to the game, or Space would press it again and the arrows
 * would move it. One reached by Tab keeps the focus until Escape.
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
  const onKey = ({ code, target }: KeyboardEvent): void => {
    if (code === 'Tab') byPointer = false;
    if (code === 'Escape' || (byPointer && isClosedList(target))) release();
  };
  window.addEventListener('keydown', onKey, true);
}
