import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { required } from '../panels/dom.js';

/** The cards under the lap. While they reach down to the reminder of the keys, the column has the class `tall`. */
export function cardColumn(cards: readonly Widget[]): Widget {
  const column = group('cards', 'Readings', cards);
  const overlay = required('overlay');
  const observer = new ResizeObserver(() => {
    const hints = overlay.querySelector('.hints')?.getBoundingClientRect();
    column.root.classList.toggle('tall', !!hints?.height && column.root.getBoundingClientRect().bottom > hints.top);
  });
  for (const each of [column.root, overlay]) observer.observe(each);
  return column;
}
