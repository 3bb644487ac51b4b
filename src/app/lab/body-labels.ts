import { element, setAttribute, svg } from '../panels/dom.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { project } from '../render/framing.js';
import type { Screen } from '../render/framing.js';
import type { View } from '../render/stage.js';
import type { Anchors } from './lab-view.js';

/** Each name leans its own way, in radians from straight up, so that all three can be read when the bodies coincide. */
const LABELS = [
  { key: 'custom', text: SOLVER_LABELS.custom, lean: -0.85, align: 'end' },
  { key: 'exact', text: 'Exact', lean: 0, align: 'middle' },
  { key: 'havok', text: SOLVER_LABELS.havok, lean: 0.85, align: 'start' },
] as const;
/** In CSS pixels: the length of a leader line, and the gap between it and its text. */
const [LEADER, GAP] = [26, 4];

/** The names that follow the bodies across the view. */
export class BodyLabels {
  private readonly parts = LABELS.map(({ key, text, align }) => {
    const [line, name] = [svg('path'), svg('text', { 'text-anchor': align }, text)];
    return { line, name, group: svg('g', { 'data-solver': key }, line, name) };
  });
  readonly root = element(
    'div',
    { class: 'body-labels', 'aria-hidden': 'true' },
    svg('svg', {}, ...this.parts.map(({ group }) => group)),
  );

  show(anchors: Anchors, view: View, screen: Screen): void {
    LABELS.forEach(({ key, lean }, i) => {
      const { line, name, group } = this.parts[i];
      const anchor = anchors[key];
      const seen = anchor && project(anchor.position, view, screen);
      setAttribute(group, 'visibility', seen ? 'visible' : 'hidden');
      if (!seen) return;
      const radius = anchor.radius * seen.scale;
      const out = (distance: number): string =>
        `${(seen.x + distance * Math.sin(lean)).toFixed(1)} ${(seen.y - distance * Math.cos(lean)).toFixed(1)}`;
      setAttribute(line, 'd', `M${out(radius)}L${out(radius + LEADER)}`);
      setAttribute(name, 'transform', `translate(${out(radius + LEADER + GAP)})`);
    });
  }
}
