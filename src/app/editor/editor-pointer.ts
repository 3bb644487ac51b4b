/** What the mouse and fingers do in the editor. They land on a sheet over the view, so the drive never sees them. */
import { addItem, nearestPoint, selectedIndices } from '../../track/editing/items.js';
import type { ItemKind, Selection } from '../../track/editing/items.js';
import { spotInSight } from '../../track/editing/surface-hit.js';
import type { TrackSpot } from '../../track/editing/surface-hit.js';
import { listenForOrbit } from '../input/orbit-gestures.js';
import { element } from '../panels/dom.js';
import type { EditorCamera, Pixel } from './editor-camera.js';
import type { EditorMarks, Target } from './editor-marks.js';
import { directDrag } from './gizmo.js';
import type { Drag } from './gizmo.js';
import type { TrackDocument } from './track-document.js';

/** In pixels: how near a pointer must be to hit something, and how far it may stray in what is still a click. */
const SLACK = { mouse: { hit: 9, click: 3 }, touch: { hit: 20, click: 8 } } as const;

interface Press {
  readonly id: number;
  readonly start: Pixel;
  readonly target: Target | null;
  readonly gesture: 'orbit' | 'pan' | 'edit';
  moved: boolean;
  edit: { readonly label: string; readonly drag: Drag } | null;
}

const slackOf = ({ pointerType }: PointerEvent) => SLACK[pointerType === 'touch' ? 'touch' : 'mouse'];

export class EditorPointer {
  readonly root = element('div', { class: 'editor-sheet', hidden: '' });
  private readonly fingers = new Map<number, Pixel>();
  private press: Press | null = null;
  /** What a zoom closes in on: the mouse, or the middle of two fingers. */
  private focus: Pixel = { x: 0, y: 0 };

  constructor(
    private readonly work: TrackDocument,
    private readonly camera: EditorCamera,
    private readonly marks: EditorMarks,
    redraw: () => void,
  ) {
    const { root } = this;
    const on = (
      type: `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`,
      run: (event: PointerEvent) => void,
    ): void => root.addEventListener(type, (event) => (run(event), redraw()));
    on('pointerdown', (event) => this.down(event));
    on('pointermove', (event) => (this.fingers.has(event.pointerId) ? this.move(event) : this.hover(event)));
    on('pointerup', (event) => this.up(event));
    on('pointercancel', ({ pointerId }) => (this.fingers.delete(pointerId), this.cancel()));
    on('pointerleave', () => (marks.hot = marks.aim = null));
    root.addEventListener('dblclick', (event) => (this.doubleClick(event), redraw()));
    root.addEventListener('contextmenu', (event) => event.preventDefault());
    // A pinch on a touchpad comes as a wheel event, and would zoom the page.
    root.addEventListener('wheel', (event) => (event.preventDefault(), (this.focus = this.pixelOf(event))));
    listenForOrbit(root, {
      drag: (right, down) => this.press?.gesture === 'orbit' && this.press.moved && camera.orbit(right, down),
      zoom: (factor) =>
        this.press?.edit ?? camera.zoom(factor, this.spotAt(this.focus)?.position ?? camera.pointAt(this.focus)),
    });
  }

  /** Keeps what a drag under way has done. */
  finish(): void {
    if (this.press?.edit) this.work.commit(this.press.edit.label);
    this.press = null;
  }

  /** Takes back a drag under way. Returns whether there was one. */
  cancel(): boolean {
    const editing = Boolean(this.press?.edit);
    this.press = null;
    this.work.cancel();
    return editing;
  }

  private down(event: PointerEvent): void {
    // A number that is being typed belongs to what was selected before this press.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const start = this.pixelOf(event);
    this.root.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, start);
    if (this.fingers.size > 1) return void this.cancel();
    const target = event.button === 0 ? this.targetAt(event) : null;
    // A finger is wide and the dots are many, so it drags only what it has already selected.
    const grips = target && ('handle' in target || event.pointerType !== 'touch' || this.isSelected(target.item));
    const gesture = grips ? 'edit' : event.button !== 0 || event.shiftKey ? 'pan' : 'orbit';
    this.press = { id: event.pointerId, start, target, gesture, moved: false, edit: null };
  }

  private move(event: PointerEvent): void {
    const { press, fingers, camera } = this;
    const [pixel, last = pixel] = [this.pixelOf(event), fingers.get(event.pointerId)];
    fingers.set(event.pointerId, pixel);
    if (fingers.size > 1) {
      const [a, b] = fingers.values();
      this.focus = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
      return camera.pan((pixel.x - last.x) / fingers.size, (pixel.y - last.y) / fingers.size);
    }
    if (press?.id !== event.pointerId) return;
    press.moved ||= Math.hypot(pixel.x - press.start.x, pixel.y - press.start.y) > slackOf(event).click;
    if (!press.moved) return;
    if (press.gesture === 'pan') camera.pan(pixel.x - last.x, pixel.y - last.y);
    if (press.gesture !== 'edit' || !press.target) return;
    press.edit ??= this.beginEdit(press.target, press.start);
    const change = press.edit.drag(camera.sightLine(pixel), event.shiftKey);
    if (change) this.work.preview(change);
  }

  private beginEdit(target: Target, start: Pixel): NonNullable<Press['edit']> {
    const { work } = this;
    const line = this.camera.sightLine(start);
    if ('handle' in target) return { label: target.handle.label, drag: target.handle.begin(line) };
    const selection = work.selection && this.isSelected(target.item) ? work.selection : target.item;
    work.select(selection);
    return { label: 'Move', drag: directDrag(work.edited, selection, work.reach, line) };
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    this.fingers.delete(event.pointerId);
    if (press?.id !== event.pointerId) return;
    this.finish();
    if (!press.moved && event.button === 0) this.click(event);
    this.marks.hot = this.marks.aim = null;
  }

  /** A click, unlike a drag, goes through the gizmo to a dot that lies under it. */
  private click(event: PointerEvent): void {
    const { work } = this;
    const target = this.targetAt(event, false) ?? this.targetAt(event);
    if (target && 'handle' in target) return;
    const spot = this.spotAt(this.pixelOf(event));
    if (work.tool && !target) return this.add(work.tool, spot);
    const item = target?.item ?? (spot && nearestPoint(work.edited, spot.position));
    const extending = event.shiftKey && item?.kind === 'point' && work.selection?.kind === 'point';
    work.select(extending && work.selection ? { ...work.selection, through: item.index } : item);
  }

  private doubleClick(event: MouseEvent): void {
    const pixel = this.pixelOf(event);
    if (!this.work.tool && !this.marks.pick(pixel, SLACK.mouse.click, false)) this.add('point', this.spotAt(pixel));
  }

  private add(kind: ItemKind, spot: TrackSpot | null): void {
    const { work } = this;
    if (spot) work.apply(`Add ${kind}`, (edited) => addItem(edited, kind, spot, work.propKind));
  }

  private hover(event: PointerEvent): void {
    const { marks, work } = this;
    marks.hot = this.targetAt(event);
    marks.aim = work.tool && !marks.hot ? (this.spotAt(this.pixelOf(event))?.position ?? null) : null;
    this.root.style.cursor = marks.hot ? 'pointer' : marks.aim ? 'copy' : '';
  }

  /** A tool that adds things takes hold of nothing but the one it has just added. */
  private targetAt(event: PointerEvent, withHandles = true): Target | null {
    const target = this.marks.pick(this.pixelOf(event), slackOf(event).hit, withHandles);
    const { tool } = this.work;
    return !tool || (target && 'item' in target && target.item.kind === tool && this.isSelected(target.item))
      ? target
      : null;
  }

  private isSelected({ kind, index }: Selection): boolean {
    const { selection } = this.work;
    return selection?.kind === kind && selectedIndices(selection).includes(index);
  }

  private spotAt(pixel: Pixel): TrackSpot | null {
    const { origin, direction } = this.camera.sightLine(pixel);
    return spotInSight(this.work.edited, origin, direction);
  }

  private pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = this.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
