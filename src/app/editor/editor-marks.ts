/** The dots, markers and gizmo over the view. They are flat, so they stay sharp and easy to hit at any distance. */
import { clamp } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ITEM_KINDS, itemPositions, selectedIndices } from '../../track/editing/items.js';
import type { Selection } from '../../track/editing/items.js';
import { setAttribute, svg } from '../panels/dom.js';
import type { EditorCamera, Pixel } from './editor-camera.js';
import { handlesOf } from './gizmo.js';
import type { Handle } from './gizmo.js';
import type { TrackDocument } from './track-document.js';
import './editor-marks.css';

export type Target = { readonly handle: Handle } | { readonly item: Selection };

/** In pixels: an arrow's head, a square or diamond on the track, and a warning sign. */
const [HEAD, BADGE, SIGN] = [11, 5, 10];
/** In pixels. Of two things under the pointer, the selection's own dot and a ring give way by this much. */
const YIELD = 3;
/** In pixels. From far off, dots any closer would hide the road and its colours. */
const DOT_SPACING = 16;

const at = ({ x, y }: Pixel): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const dot = (pixel: Pixel): string => `M${at(pixel)}h0`;
const SYMBOLS = {
  pad: (pixel: Pixel) => `M${at(pixel)}m0 ${-BADGE - 2}l${BADGE + 1} ${2 * BADGE + 1}h${-2 * BADGE - 2}z`,
  checkpoint: (pixel: Pixel) => `M${at(pixel)}m0 -7l7 7l-7 7l-7-7z`,
  prop: (pixel: Pixel) => `M${at(pixel)}m${-BADGE} ${-BADGE}h${2 * BADGE}v${2 * BADGE}h${-2 * BADGE}z`,
  /** A sign on a post, so that it does not hide the place. */
  sign: (pixel: Pixel) => `M${at(pixel)}v-14h${-SIGN}l${SIGN} -18l${SIGN} 18h${-SIGN}`,
  bang: (pixel: Pixel) => `M${at(pixel)}m0 -17.5v0m0 -3.5v-4`,
} as const;

function thinned(pixels: readonly Pixel[]): Pixel[] {
  const kept = pixels.slice(0, 1);
  for (const pixel of pixels) {
    const last = kept[kept.length - 1];
    if (Math.hypot(pixel.x - last.x, pixel.y - last.y) >= DOT_SPACING) kept.push(pixel);
  }
  return kept;
}

function handlePath({ form }: Handle, outline: readonly Pixel[]): string {
  const line = `M${outline.map(at).join('L')}`;
  if (form === 'ring' || form === 'square') return `${line}z`;
  const [from, to] = outline;
  if (form === 'knob') return `${line}m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0`;
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [x, y] = [(HEAD * (to.x - from.x)) / length, (HEAD * (to.y - from.y)) / length];
  return `${line}l${at({ x: 0.4 * y - x, y: -0.4 * x - y })}l${at({ x: -0.8 * y, y: 0.8 * x })}L${at(to)}`;
}

function toSegment(pixel: Pixel, a: Pixel, b: Pixel): number {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const t = clamp(((pixel.x - a.x) * x + (pixel.y - a.y) * y) / (x * x + y * y || 1), 0, 1);
  return Math.hypot(pixel.x - a.x - t * x, pixel.y - a.y - t * y);
}

function toHandle(pixel: Pixel, { form }: Handle, outline: readonly Pixel[]): number {
  const edges = outline.map((corner, i) => toSegment(pixel, corner, outline[(i + 1) % outline.length]));
  if (form === 'square') edges.push(toSegment(pixel, outline[0], outline[2]), toSegment(pixel, outline[1], outline[3]));
  return Math.min(...edges) + (form === 'ring' ? YIELD : 0);
}

export class EditorMarks {
  readonly root = svg('svg', { class: 'editor-marks', 'aria-hidden': 'true' });
  /** What the pointer is over or holds. */
  hot: Target | null = null;
  /** Where a click would add something. */
  aim: Vec3 | null = null;
  /** As last drawn. */
  handles: readonly { readonly handle: Handle; readonly outline: readonly Pixel[] }[] = [];
  private readonly paths = new Map<string, SVGPathElement>();
  private readonly gizmo = svg('g');

  constructor(
    private readonly work: TrackDocument,
    private readonly camera: EditorCamera,
  ) {}

  /** `failures` are the places where a tried lap ended. */
  draw(failures: readonly Vec3[]): void {
    const { edited, selection, analysis } = this.work;
    const positionsOf = (chosen: Selection | null): Vec3[] => {
      const all = chosen ? itemPositions(edited, chosen.kind) : [];
      return chosen ? selectedIndices(chosen).flatMap((i) => all.slice(i, i + 1)) : [];
    };
    const problems = analysis.problems.map(({ position }) => position);
    const dots = thinned(this.pixelsOf(itemPositions(edited, 'point')))
      .map(dot)
      .join('');
    for (const name of ['rims', 'point']) this.setPath(name, dots);
    for (const kind of ['pad', 'checkpoint', 'prop'] as const)
      this.drawAll(kind, itemPositions(edited, kind), SYMBOLS[kind]);
    this.drawAll('problem', problems, SYMBOLS.sign);
    this.drawAll('failure', failures, SYMBOLS.sign);
    this.drawAll('bangs', [...problems, ...failures], SYMBOLS.bang);
    this.drawAll(
      'halo',
      this.aim ? [this.aim] : positionsOf(this.hot && 'item' in this.hot ? this.hot.item : null),
      dot,
    );
    this.drawAll('selected-rims', positionsOf(selection), dot);
    this.drawAll('selected', positionsOf(selection), dot);
    this.drawGizmo();
  }

  /** The nearest handle or thing within `slack` pixels. A handle comes before any thing but the selected one. */
  pick(pixel: Pixel, slack: number, withHandles = true): Target | null {
    const { edited, selection } = this.work;
    let [best, least]: [Target | null, number] = [null, slack];
    const offer = (target: Target, distance: number): void => {
      if (distance < least) [best, least] = [target, distance];
    };
    const offerItem = (item: Selection, position: Vec3, bonus: number): void => {
      const seen = this.camera.project(position);
      if (seen) offer({ item }, Math.hypot(seen.x - pixel.x, seen.y - pixel.y) - bonus);
    };
    if (withHandles)
      for (const { handle, outline } of this.handles) offer({ handle }, toHandle(pixel, handle, outline));
    if (best && selection) offerItem(selection, itemPositions(edited, selection.kind)[selection.index], YIELD);
    if (best) return best;
    for (const kind of ITEM_KINDS) {
      // The larger symbols lie over the points' dots.
      const bonus = kind === 'point' ? 0 : YIELD;
      itemPositions(edited, kind).forEach((position, index) => offerItem({ kind, index }, position, bonus));
    }
    return best;
  }

  private drawAll(name: string, positions: readonly Vec3[], symbol: (pixel: Pixel) => string): void {
    this.setPath(name, this.pixelsOf(positions).map(symbol).join(''));
  }

  private setPath(name: string, shape: string): void {
    const path = this.paths.get(name) ?? this.root.appendChild(svg('path', { class: name }));
    this.paths.set(name, path);
    setAttribute(path, 'd', shape);
  }

  private drawGizmo(): void {
    const { edited, selection, reach, tool } = this.work;
    const handles = selection && !tool ? handlesOf(edited, selection, this.camera, reach) : [];
    this.handles = handles
      .map((handle) => ({ handle, outline: this.pixelsOf(handle.outline) }))
      .filter(({ handle, outline }) => outline.length === handle.outline.length);
    const hot = this.hot && 'handle' in this.hot ? this.hot.handle.name : null;
    if (!this.gizmo.parentNode) this.root.append(this.gizmo);
    // Each handle is drawn twice: a dark rim keeps it clear against any road or sky.
    const strokes = this.handles.flatMap(({ handle, outline }) =>
      ['handle-rim', `handle ${handle.form} ${handle.name}${handle.name === hot ? ' hot' : ''}`].map((name) => ({
        name,
        shape: handlePath(handle, outline),
      })),
    );
    if (this.gizmo.childElementCount !== strokes.length) this.gizmo.replaceChildren(...strokes.map(() => svg('path')));
    strokes.forEach(({ name, shape }, i) => {
      setAttribute(this.gizmo.children[i], 'class', name);
      setAttribute(this.gizmo.children[i], 'd', shape);
    });
  }

  private pixelsOf(positions: readonly Vec3[]): Pixel[] {
    return positions.flatMap((position) => this.camera.project(position) ?? []);
  }
}
