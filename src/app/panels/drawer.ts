import { element, iconButton } from './dom.js';

/** A panel that folds away: at the side of a wide window, and across the foot of a narrow one. One is open at a time. */
export class Drawer {
  readonly body = element('div', { class: 'drawer-body' });
  readonly root: HTMLElement;

  constructor(title: string) {
    const close = iconButton('close', `Close ${title}`, () => (this.open = false));
    const header = element('header', {}, element('h2', {}, title), close);
    this.root = element('aside', { class: 'drawer', 'aria-label': title, hidden: '' }, header, this.body);
  }

  get open(): boolean {
    return !this.root.hidden;
  }

  set open(open: boolean) {
    if (open) for (const other of document.querySelectorAll<HTMLElement>('aside.drawer')) other.hidden = true;
    this.root.hidden = !open;
  }
}
