/** Works the editor with the pointer, or with a sight in the middle of the view for keys, and shows what it points at. */
import { UNIT_KINDS } from '../../crowd/rules/catalogue.js';
import type { CrowdWorld } from '../../crowd/world/crowd-world.js';
import { unitPlacementProblem } from '../../crowd/world/placement.js';
import type { Unit } from '../../crowd/world/unit.js';
import { clamp } from '../../core/math/scalar.js';
import { element, setText } from '../panels/dom.js';
import { brushCorner } from './brush.js';
import { describeSpot } from './description.js';
import type { Editor, Spot } from './editor.js';
import type { Framing } from './framing.js';
import type { MapGestures, Modifiers } from './map-gestures.js';
import type { CrowdView } from './view/crowd-view.js';
import type { ScreenPoint } from './view/strategy-camera.js';

/** In CSS pixels, from the pointer to its tip: as a rule, and to leave in sight what blocks a unit. */
const [TIP_GAP, WIDE_TIP_GAP] = [18, 56];
/** In game units: the mark that an order leaves. */
const ORDER_MARK = 36;
/** In CSS pixels: by how much a press may miss a unit and still select it, as one far away is a few pixels wide. */
const [MOUSE_REACH, FINGER_REACH] = [7, 14];

export class MapPointer implements MapGestures {
  private readonly band = element('div', { class: 'band', hidden: '' });
  private readonly sight = element('div', { class: 'sight', hidden: '' });
  private readonly tip = element('p', { class: 'tip glass', role: 'tooltip', hidden: '' });
  readonly root = element('div', { class: 'crowd-marks' }, this.band, this.sight, this.tip);
  private at: ScreenPoint | null = null;
  private pointedAt: CrowdWorld | null = null;
  private stroke: { readonly from: ScreenPoint; readonly to: ScreenPoint } | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly view: () => CrowdView,
    private readonly framing: Framing,
    private readonly redraw: () => void,
  ) {}

  /** Points with the sight until the pointer moves again. */
  raiseSight(): ScreenPoint {
    this.sight.hidden = false;
    return this.framing.middle;
  }

  point(at: ScreenPoint | null): void {
    this.at = at;
    this.pointedAt = this.editor.world;
    this.sight.hidden = true;
    this.redraw();
  }

  tap(at: ScreenPoint, { secondary, touch, shift }: Modifiers): void {
    const { editor } = this;
    const { settings } = editor;
    const selecting = settings.tool === 'select' && !secondary;
    const spot = this.spotAt(at, selecting ? (touch ? FINGER_REACH : MOUSE_REACH) : 0);
    const [leader] = editor.selection.units;
    const own = spot.entity?.type === 'unit' && spot.entity.owner === leader?.owner;
    const commands = settings.tool === 'select' || settings.tool === 'order';
    const ordered = commands && (secondary || (touch && selecting && leader && !own));
    if (ordered) editor.order(spot);
    else if (secondary) settings.tool = 'select';
    else editor.use(spot, shift);
    if (leader && (ordered || settings.tool === 'order')) this.view().markers.add(spot, ORDER_MARK, 'selected');
    this.redraw();
  }

  wantsDrag(): boolean {
    return ['select', 'paint'].includes(this.editor.settings.tool);
  }

  drag(from: ScreenPoint, to: ScreenPoint): void {
    const [{ editor }, view] = [this, this.view()];
    if (editor.settings.tool === 'paint')
      editor.paint(view.groundAt(this.stroke?.to ?? from), view.groundAt(to), this.stroke !== null);
    this.stroke = { from, to };
  }

  endDrag(modifiers: Modifiers | null): void {
    const { stroke, editor } = this;
    if (modifiers && stroke && editor.settings.tool === 'select') {
      editor.selectSide(this.view().unitsIn(stroke.from, stroke.to), modifiers.shift);
    }
    this.stroke = null;
    this.redraw();
  }

  pan(from: ScreenPoint, to: ScreenPoint): void {
    this.view().camera.drag(from, to);
  }

  zoom(factor: number, at: ScreenPoint): void {
    this.view().camera.zoom(factor, at);
    this.redraw();
  }

  /** Tells the view what to mark, so call it before drawing. */
  refresh(): void {
    const [{ crowd, settings }, view] = [this.editor, this.view()];
    // A finger's last touch was on another map.
    if (view.world !== this.pointedAt) this.at = null;
    const at = this.sight.hidden ? this.at : this.framing.middle;
    const boxing = settings.tool === 'select' ? this.stroke : null;
    const spot = at && !boxing ? this.spotAt(at, 0) : null;
    const picks = ['select', 'order', 'erase'].includes(settings.tool);
    const entity = picks ? spot?.entity : null;
    view.hover = entity?.id ?? null;
    view.obstacles = entity?.type === 'unit' ? crowd.mover.obstaclesOf(entity.id) : [];
    const problem = this.preview(spot);
    const withCells = view.overlays.flags || settings.tool === 'paint';
    const lines = spot ? describeSpot(crowd, picks ? spot : { ...spot, entity: null }, withCells) : [];
    setText(this.tip, problem ? `No room\n${problem}` : lines.join('\n'));
    this.tip.hidden = this.tip.textContent === '';
    this.band.hidden = !boxing;
    if (boxing) this.stretchBand(boxing.from, boxing.to);
    if (at) this.follow(at, view.obstacles.length > 0 ? WIDE_TIP_GAP : TIP_GAP);
  }

  /** With nothing right under the pointer, a unit within `reach` pixels will do. */
  private spotAt(at: ScreenPoint, reach: number): Spot {
    const view = this.view();
    const corner = (by: number): ScreenPoint => ({ clientX: at.clientX + by, clientY: at.clientY + by });
    const ground = view.groundAt(at);
    const entity = view.pick(at);
    if (entity || reach === 0) return { ...ground, entity };
    const away = ({ x, y, shift }: Unit): number => Math.hypot(x + shift - ground.x, y + shift - ground.y);
    const near = view.unitsIn(corner(-reach), corner(reach)).toSorted((a, b) => away(a) - away(b));
    return { ...ground, entity: near[0] ?? null };
  }

  /** Shows what the tool would do there. Returns why a unit would not fit, if so. */
  private preview(spot: Spot | null): string | null {
    const [{ world, settings }, view] = [this.editor, this.view()];
    [view.aim, view.preview, view.brush] = [null, null, []];
    if (!spot) return null;
    const { tool, unit, structure, owner, radius, brush } = settings;
    const { x, y } = spot;
    if (tool === 'cast') view.aim = { x, y, radius, color: 'effect' };
    if (tool === 'build' && structure !== 'item') view.preview = { kind: structure, owner, x, y };
    else if (tool === 'build' || tool === 'paint') {
      const width = tool === 'paint' ? brush.width : 1;
      const { column, row } = brushCorner(spot, width);
      view.brush = Array.from({ length: width * width }, (_, i) => ({
        column: column + (i % width),
        row: row + Math.floor(i / width),
        allowed: tool === 'build' || brush.stroke !== 'close',
      }));
    }
    if (tool !== 'place') return null;
    const problem = unitPlacementProblem(world, { kind: unit, owner, x, y });
    view.aim = { x, y, radius: UNIT_KINDS[unit].collisionSize, color: problem ? 'refused' : 'selected' };
    return problem;
  }

  private stretchBand(from: ScreenPoint, to: ScreenPoint): void {
    const { x, y } = this.root.getBoundingClientRect();
    Object.assign(this.band.style, {
      translate: `${Math.min(from.clientX, to.clientX) - x}px ${Math.min(from.clientY, to.clientY) - y}px`,
      width: `${Math.abs(to.clientX - from.clientX)}px`,
      height: `${Math.abs(to.clientY - from.clientY)}px`,
    });
  }

  private follow({ clientX, clientY }: ScreenPoint, gap: number): void {
    const [origin, room] = [this.root.getBoundingClientRect(), this.framing.room.getBoundingClientRect()];
    const { offsetWidth, offsetHeight } = this.tip;
    const left = Math.max(room.left, Math.min(clientX + TIP_GAP, room.right - offsetWidth));
    const below = clientY + gap + offsetHeight <= room.bottom;
    const top = clamp(below ? clientY + gap : clientY - gap - offsetHeight, origin.top, origin.bottom);
    this.tip.style.translate = `${left - origin.x}px ${top - origin.y}px`;
    this.sight.style.translate = `${clientX - origin.x}px ${clientY - origin.y}px`;
  }
}
