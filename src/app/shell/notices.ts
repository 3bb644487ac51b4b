import { button, element, iconButton } from '../panels/dom.js';
import { FLASH_TIME, OFFER_TIME } from './time-limits.js';

/** More warnings than this would hide the view, so the oldest makes room. */
const MAX_WARNINGS = 4;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Progress {
  /** From 0 to 1. Until the first call the bar shows only that something is happening. */
  set(share: number): void;
  close(): void;
}

/** The column of messages over the view. Every message is set as text, never as markup. */
export class Notices {
  private readonly flashLine = element('p', { class: 'flash', role: 'status' });
  private readonly warnings = new Map<string, HTMLElement>();
  private flashTimer = 0;
  private offered: HTMLElement | null = null;
  private fileNames: readonly string[] = [];
  readonly root = element('div', { class: 'notices' }, this.flashLine);

  /** A few words that confirm an action, and go by themselves. */
  flash(text: string): void {
    this.flashLine.textContent = text;
    clearTimeout(this.flashTimer);
    this.flashTimer = window.setTimeout(() => this.flashLine.replaceChildren(), FLASH_TIME);
  }

  /** A message with one button. It goes by itself, or makes room for the next. */
  offer(text: string, label: string, run: () => void): void {
    this.withdrawOffer();
    const accept = button('chip', [label], () => {
      this.withdrawOffer();
      run();
    });
    const notice = element('div', { class: 'notice offer' }, element('p', { role: 'status' }, text), accept);
    window.setTimeout(() => notice.remove(), OFFER_TIME);
    this.offered = notice;
    this.flashLine.before(notice);
  }

  withdrawOffer(): void {
    this.offered?.remove();
    this.offered = null;
  }

  /** Stays until it is dismissed. */
  warn(text: string): void {
    this.dismiss(text);
    const [oldest] = this.warnings.keys();
    if (this.warnings.size >= MAX_WARNINGS) this.dismiss(oldest);
    const notice = element(
      'div',
      { class: 'notice warning', role: 'alert' },
      element('p', {}, text),
      iconButton('close', 'Dismiss', () => this.dismiss(text)),
    );
    this.warnings.set(text, notice);
    this.flashLine.before(notice);
  }

  /** A person has moved on to these files, so the warnings that name the last ones go. */
  turnTo(files: readonly File[]): void {
    for (const text of this.warnings.keys()) {
      if (this.fileNames.some((name) => text.includes(`${name}:`))) this.dismiss(text);
    }
    this.fileNames = files.map(({ name }) => name);
  }

  progress(label: string): Progress {
    const bar = element('progress', { max: '1', 'aria-label': label });
    const notice = element('div', { class: 'notice' }, element('p', {}, label), bar);
    this.flashLine.before(notice);
    return { set: (share) => (bar.value = share), close: () => notice.remove() };
  }

  private dismiss(text: string): void {
    this.warnings.get(text)?.remove();
    this.warnings.delete(text);
  }
}
