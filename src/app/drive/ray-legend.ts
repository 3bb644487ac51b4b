import { element } from '../panels/dom.js';
import { OVERLAY_CSS } from '../render/palette.js';

const LABELS: Readonly<Record<keyof typeof OVERLAY_CSS, string>> = {
  ray: 'Ray and hit',
  miss: 'Miss',
  push: 'Push',
  pull: 'Pull',
};

/** Names the colours of the ray overlay. */
export function rayLegend(): HTMLElement {
  const marks = Object.keys(LABELS) as (keyof typeof LABELS)[];
  const entries = marks.map((mark) =>
    element('span', { class: 'legend', style: `--color: ${OVERLAY_CSS[mark]}` }, LABELS[mark]),
  );
  return element('p', { class: 'glass ray-legend' }, ...entries);
}
