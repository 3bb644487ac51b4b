import type { Widget } from '../../panels/action-buttons.js';
import { element, setText } from '../../panels/dom.js';
import type { DriveParts } from '../drive-extension.js';

/** The open track's title and save status, and the ways in and out for it. It is made to fill a drawer's width. */
export function shelfPanel({ host }: Pick<DriveParts, 'context' | 'host'>): Widget {
  const root = element('section', { class: 'shelf', 'aria-label': 'Track file' });
  return { root, refresh: () => setText(root, host.shelf.current.file?.title ?? '') };
}
