/** The handles on the selection: where each is in space, and what dragging it does. They keep one size on screen. */
import * as quat from '../../core/math/quat.js';
import { degrees } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { EditedTrack } from '../../track/editing/edited-track.js';
import { dropItem, itemPositions } from '../../track/editing/items.js';
import type { Selection } from '../../track/editing/items.js';
import { propRotation } from '../../track/editing/props.js';
import { spotInSight } from '../../track/editing/surface-hit.js';
import { shapeRoad } from '../../track/road.js';
import type { Road } from '../../track/road.js';
import type { RoadCourse } from '../../track/track-file.js';
import { polygon } from '../render/geometry.js';
import type { SightLine } from '../render/projection.js';
import { alongAxis, overPlane, roundRing } from './drag-measures.js';
import type { EditorCamera } from './editor-camera.js';
import { shifted, turned, widened } from './selection-edits.js';
import type { Change } from './track-document.js';

/** Given where the pointer is now, the whole change since the press, or null to leave things as they are. */
export type Drag = (line: SightLine, snap: boolean) => Change | null;

export interface Handle {
  /** Unique, and a class for its colour. */
  readonly name: string;
  readonly form: 'arrow' | 'square' | 'ring' | 'knob';
  /** What the step is called. */
  readonly label: string;
  readonly outline: readonly Vec3[];
  begin(start: SightLine): Drag;
}

/** In pixels from the middle. Each kind of handle has a band of its own, so that none hides another. */
const [ARROW, SQUARE, RING, KNOB] = [[14, 66], [20, 38], 84, 106] as const;
const RING_CORNERS = 48;
/** With Shift, a drag goes in steps of this many metres or degrees. */
const [SNAP_LENGTH, SNAP_ANGLE] = [1, 15];
/** An axis whose cosine with the line of sight is above the first, or a plane's normal below the second, is left out. */
const [END_ON, EDGE_ON] = [0.985, 0.2];
const AXES = { x: vec3.X, y: vec3.Y, z: vec3.Z } as const;
const PLANES = [
  ['x', 'z', 'y'],
  ['x', 'y', 'z'],
  ['y', 'z', 'x'],
] as const;

const roads = new WeakMap<RoadCourse, Road>();

/** Shaped once for each course, as the gizmo and the panel ask at every picture. */
export function shapedRoad(course: RoadCourse): Road {
  const road = roads.get(course) ?? shapeRoad(course);
  roads.set(course, road);
  return road;
}

function stepped(value: number, step: number, snap: boolean): number {
  return snap ? step * Math.round(value / step) : value;
}

function planeDrag(selection: Selection, center: Vec3, normal: Vec3, reach: number, start: SightLine): Drag {
  return (line, snap) => {
    const [x, y, z] = vec3.sub(overPlane(line, center, normal), overPlane(start, center, normal));
    const shift: Vec3 = [stepped(x, SNAP_LENGTH, snap), stepped(y, SNAP_LENGTH, snap), stepped(z, SNAP_LENGTH, snap)];
    return (edited) => shifted(edited, selection, shift, reach);
  };
}

/** A drag of the thing itself. A point stays level, unless it is seen from the side; the rest slide over the track. */
export function directDrag(edited: EditedTrack, selection: Selection, reach: number, start: SightLine): Drag {
  if (selection.kind === 'point') {
    const normal = Math.abs(start.direction[1]) > EDGE_ON ? vec3.Y : start.direction;
    return planeDrag(selection, itemPositions(edited, 'point')[selection.index], normal, reach, start);
  }
  return ({ origin, direction }) => {
    const spot = spotInSight(edited, origin, direction);
    return spot && ((saved) => dropItem(saved, selection, spot));
  };
}

export function handlesOf(edited: EditedTrack, selection: Selection, camera: EditorCamera, reach: number): Handle[] {
  const { kind, index } = selection;
  const { course, props } = edited.file;
  const center = itemPositions(edited, kind)[index];
  const seen = camera.project(center);
  if (!seen || kind === 'pad' || kind === 'checkpoint') return [];
  const toEye = vec3.normalize(vec3.sub(camera.view.position, center));
  const out = (from: Vec3, axis: Vec3, pixels: number): Vec3 => vec3.addScaled(from, axis, pixels / seen.scale);
  const isFree = (name: string): boolean => name !== 'y' || kind === 'prop' || course.type !== 'terrain';

  const arrows = Object.entries(AXES)
    .filter(([name, axis]) => isFree(name) && Math.abs(vec3.dot(axis, toEye)) < END_ON)
    .map(([name, axis]): Handle => ({
      name,
      form: 'arrow',
      label: 'Move',
      outline: ARROW.map((pixels) => out(center, axis, pixels)),
      begin: (start) => (line, snap) => {
        const metres = stepped(alongAxis(line, center, axis) - alongAxis(start, center, axis), SNAP_LENGTH, snap);
        return (saved) => shifted(saved, selection, vec3.scale(axis, metres), reach);
      },
    }));

  const [near, far] = SQUARE;
  const corners = [[near, near], [far, near], [far, far], [near, far]]; // prettier-ignore
  const squares = PLANES.filter(
    ([a, b, n]) => isFree(a) && isFree(b) && Math.abs(vec3.dot(AXES[n], toEye)) > EDGE_ON,
  ).map(([a, b, normal]): Handle => ({
    name: a + b,
    form: 'square',
    label: 'Move',
    outline: corners.map(([u, v]) => out(out(center, AXES[a], u), AXES[b], v)),
    begin: (start) => planeDrag(selection, center, AXES[normal], reach, start),
  }));

  const ring = (label: string, axis: Vec3): Handle => {
    const spoke = out(vec3.ZERO, vec3.normalize(vec3.perpendicular(axis)), RING);
    return {
      name: 'roll',
      form: 'ring',
      label,
      outline: polygon(center, spoke, vec3.cross(axis, spoke), RING_CORNERS),
      begin(start) {
        const measure = roundRing(start, center, axis, RING / seen.scale);
        return (line, snap) => (saved) => turned(saved, selection, stepped(degrees(measure(line)), SNAP_ANGLE, snap));
      },
    };
  };
  if (kind === 'prop')
    return [ring('Turn', quat.rotate(propRotation(props[index]), [0, -1, 0])), ...squares, ...arrows];
  if (course.type !== 'road') return [...squares, ...arrows];

  const road = shapedRoad(course);
  const { forward, right, width, curl } = road.at(road.knots[index]);
  const knob = (name: string, axis: Vec3): Handle => ({
    name,
    form: 'knob',
    label: 'Widen',
    outline: [RING, Math.max(KNOB, curl === 0 ? (width / 2) * seen.scale : 0)].map((pixels) =>
      out(center, axis, pixels),
    ),
    begin: (start) => (line, snap) => {
      const metres = 2 * (alongAxis(line, center, axis) - alongAxis(start, center, axis));
      return (saved) => widened(saved, selection, stepped(metres, SNAP_LENGTH, snap));
    },
  });
  const sideOn = Math.abs(vec3.dot(right, toEye)) < END_ON;
  const knobs = sideOn ? [knob('left-edge', vec3.negate(right)), knob('right-edge', right)] : [];
  return [ring('Roll', forward), ...knobs, ...squares, ...arrows];
}
