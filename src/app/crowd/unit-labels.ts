/** A few words by each unit: its kind, what sets it apart from that kind, and whether it is held up. */
import type { Crowd } from '../../crowd/crowd.js';
import type { Unit } from '../../crowd/world/unit.js';
import { element, setText } from '../panels/dom.js';
import { labelOf } from './description.js';
import type { CrowdView } from './view/crowd-view.js';

/** How many are shown, and how many units near the view are looked at to find them. */
const [MAX_LABELS, MAX_CANDIDATES] = [32, 200];
/** In CSS pixels: a letter's usual width and a line's height. Measuring each label would lay the page out each time. */
const [LETTER, LINE] = [6.2, 13];
/** In CSS pixels, between a label and its unit's square. */
const GAP = 3;
/** In CSS pixels. A smaller square is a speck, and its label would hide its neighbours. */
const LEAST_HALF_SIDE = 1.5;
/** In game units. Alike units that are this near share one label. */
const SHARED_WITHIN = 320;

/** By its middle and half sizes, in CSS pixels. */
interface Box {
  readonly x: number;
  readonly y: number;
  readonly halfX: number;
  readonly halfY: number;
}

interface Label extends Box {
  readonly unit: Unit;
  readonly text: string;
  readonly heldUp: boolean;
}

const meet = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) < a.halfX + b.halfX && Math.abs(a.y - b.y) < a.halfY + b.halfY;

/** Each unit's words, with the box of its square. */
function unitsNearView(crowd: Crowd, view: CrowdView): Label[] {
  const { center, span } = view.camera;
  return crowd.world.units
    .filter(({ x, y, inside }) => !inside && Math.max(Math.abs(x - center.x), Math.abs(y - center.y)) < 2 * span)
    .slice(0, MAX_CANDIDATES)
    .flatMap((unit) => {
      const [middle, corner] = [view.placeOnSquare(unit, 0, 0), view.placeOnSquare(unit, 1, -1)];
      if (!middle || !corner || corner.clientX - middle.clientX < LEAST_HALF_SIDE) return [];
      const [x, y] = [middle.clientX, middle.clientY];
      return [{ unit, ...labelOf(crowd, unit), x, y, halfX: corner.clientX - x, halfY: corner.clientY - y }];
    });
}

/** Under the square, beside it, or under a neighbour's, in order of preference. */
function placesFor(square: Label): Label[] {
  const [halfX, halfY] = [(LETTER * square.text.length) / 2, LINE / 2];
  const [aside, down] = [square.halfX + halfX + GAP, square.halfY + halfY + GAP];
  const offsets = [
    [0, down],
    [aside, 0],
    [-aside, 0],
    [0, down + 2 * square.halfY + GAP],
  ];
  return offsets.map(([x, y]) => ({ ...square, x: square.x + x, y: square.y + y, halfX, halfY }));
}

function chooseLabels(squares: readonly Label[]): Label[] {
  const labels: Label[] = [];
  for (const square of squares.toSorted((a, b) => Number(b.heldUp) - Number(a.heldUp))) {
    if (labels.length === MAX_LABELS) break;
    const alike = ({ text, unit }: Label): boolean =>
      text === square.text &&
      unit.owner === square.unit.owner &&
      Math.hypot(unit.x - square.unit.x, unit.y - square.unit.y) < SHARED_WITHIN;
    if (labels.some(alike)) continue;
    const places = placesFor(square).filter((place) => !labels.some((label) => meet(place, label)));
    const clear = places.find((place) => !squares.some((other) => meet(place, other)));
    const label = clear ?? places.at(0);
    if (label) labels.push(label);
  }
  return labels;
}

export class UnitLabels {
  private readonly slots = Array.from({ length: MAX_LABELS }, () => element('span', { hidden: '' }));
  readonly root = element('div', { class: 'crowd-marks crowd-labels' }, ...this.slots);

  /** Call after the view is drawn. */
  refresh(crowd: Crowd, view: CrowdView): void {
    const labels = view.overlays.labels ? chooseLabels(unitsNearView(crowd, view)) : [];
    const { left, top, width } = this.root.getBoundingClientRect();
    this.slots.forEach((slot, i) => {
      slot.hidden = i >= labels.length;
      if (slot.hidden) return;
      const { text, heldUp, x, y, halfX: half } = labels[i];
      setText(slot, text);
      slot.classList.toggle('held-up', heldUp);
      slot.style.translate = `calc(${Math.max(half, Math.min(x - left, width - half))}px - 50%) ${y - top - LINE / 2}px`;
    });
  }
}
