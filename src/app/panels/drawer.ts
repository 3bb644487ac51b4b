import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';
import { element, iconButton } from './dom.js';

const shown = new Set<Drawer>();

function closeDrawer(): void {
  for (const drawer of shown) drawer.open = false;
}

/** For a scene that has nothing else to cancel. */
export const CLOSE_DRAWER: Action = {
  id: 'closePanel',
  label: 'Close the panel',
  group: 'Panels',
  keys: COMMON_KEYS.cancel,
  run: closeDrawer,
};

/**
 * A panel that folds away: at the side of a wide window, and across the foot of a narrow one. One is open at a time.
 * It takes the focus as it opens, so that Tab goes to its controls next. Until then the keys stay the game's.
 */
export class Drawer {
  readonly body = element('div', { class: 'drawer-body' });
  readonly heading: HTMLElement;
  readonly root: HTMLElement;
  /** Where the keyboard was when it opened. */
  private opener: HTMLElement | null = null;

  constructor(title: string) {
    const close = iconButton('close', `Close ${title}`, () => (this.open = false));
    this.heading = element('h2', {}, title);
    const header = element('header', {}, this.heading, close);
    const attributes = { class: 'drawer', 'aria-label': title, tabindex: '-1', hidden: '' };
    this.root = element('aside', attributes, header, this.body);
  }

  get open(): boolean {
    return !this.root.hidden;
  }

  set open(open: boolean) {
    if (open === this.open) return;
    if (open) this.show();
    else this.hide();
  }

  private show(): void {
    closeDrawer();
    shown.add(this);
    this.opener = document.querySelector<HTMLElement>(':focus-visible');
    this.root.hidden = false;
    this.root.focus({ preventScroll: true });
  }

  private hide(): void {
    shown.delete(this);
    if (this.root.contains(document.activeElement)) this.opener?.focus();
    this.root.hidden = true;
  }
}
