import { group } from './action-buttons.js';
import type { Widget } from './action-buttons.js';
import { required } from './dom.js';

/** Rows across the foot of the window. The rest of the overlay ends above them, however tall they are. */
export function foot(label: string, rows: readonly Widget[]): Widget {
  const widget = group('foot', label, rows);
  new ResizeObserver(([{ contentRect }]) => {
    required('overlay').style.setProperty('--foot', `${contentRect.height}px`);
  }).observe(widget.root);
  return widget;
}
