/** What the editor's keys and buttons do. */
import { withinPeriod } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { pointCount } from '../../track/editing/course-points.js';
import type { EditedTrack } from '../../track/editing/edited-track.js';
import {
  addItem,
  deleteItems,
  ITEM_KINDS,
  itemDistance,
  itemPositions,
  nearestPoint,
  selectedIndices,
} from '../../track/editing/items.js';
import type { ItemKind, Selection } from '../../track/editing/items.js';
import { spotOnRoute } from '../../track/editing/surface-hit.js';
import { distanceOfPlace } from '../../track/places.js';
import type { Drawer } from '../panels/drawer.js';
import type { EditorCommand } from './editor-actions.js';
import type { EditorCamera } from './editor-camera.js';
import type { EditorPointer } from './editor-pointer.js';
import type { LapTester } from './lap-tester.js';
import { shifted, slid, turned, widened } from './selection-edits.js';
import type { Change, TrackDocument } from './track-document.js';

export type EditorPage = 'Shape' | 'Check' | 'Track';

export interface EditorParts {
  readonly work: TrackDocument;
  readonly camera: EditorCamera;
  readonly pointer: EditorPointer;
  readonly tester: LapTester;
  readonly drawer: Drawer;
  readonly page: EditorPage;
  showPage(page: EditorPage): void;
}

/** One press of a key: metres moved or widened, degrees rolled, radians orbited, and the factor of a zoom. */
const [NUDGE, ROLL, ORBIT, ZOOM] = [1, 5, 0.12, 1.2];
/** In metres: how near the camera comes to a single thing, and how far after a pad or a gate a key adds the next. */
const [FOCUS_RANGE, NEXT_AFTER] = [130, 20];
/** Places on the route that stand for the whole of it when it is framed. */
const OUTLINE = 200;

export function lookAt({ camera }: Pick<EditorParts, 'camera'>, points: readonly Vec3[]): void {
  camera.frame(points, FOCUS_RANGE);
}

/** Points that a view of the whole track must hold. */
export function outlineOf({ route, bounds, file }: EditedTrack): Vec3[] {
  const { min, max } = bounds;
  const corners = [min, max].flatMap(([x]) =>
    [min, max].flatMap(([, y]) => [min, max].map(([, , z]): Vec3 => [x, y, z])),
  );
  const line = Array.from({ length: OUTLINE }, (_, i) => route.at((route.length * i) / OUTLINE).position);
  return file.course.type === 'road' ? line : corners;
}

/** Looks at a place on the track, and selects the point with which to mend it. */
export function goTo(parts: EditorParts, position: Vec3): void {
  parts.work.tool = null;
  parts.work.select(nearestPoint(parts.work.edited, position));
  lookAt(parts, [position]);
}

/** Of the four level axes, the one that is nearest to `direction`, so that an arrow key changes one coordinate. */
function levelAxis([x, , z]: Vec3): Vec3 {
  return Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0, 0] : [0, 0, Math.sign(z)];
}

export function editorCommands(parts: EditorParts): Readonly<Record<EditorCommand, () => void>> {
  const { work, camera, pointer, tester, drawer } = parts;
  const countOf = (kind: ItemKind): number => itemPositions(work.edited, kind).length;
  const choose = (selection: Selection): void => {
    work.select(selection);
    camera.reveal(itemPositions(work.edited, selection.kind)[selection.through ?? selection.index]);
  };
  const step = (way: number): void => {
    const { kind, index } = work.selection ?? { kind: 'point', index: way > 0 ? -1 : 0 };
    choose({ kind, index: withinPeriod(index + way, countOf(kind)) });
  };
  const extend = (way: number): void => {
    if (work.selection?.kind !== 'point') return step(way);
    const through = (work.selection.through ?? work.selection.index) + way;
    if (through >= 0 && through < countOf('point')) choose({ ...work.selection, through });
  };
  const withSelection = (run: (selection: Selection) => void) => (): void => {
    if (work.selection) run(work.selection);
    else work.refusal = 'Select something first.';
  };
  const nudge = (label: string, change: (selection: Selection) => Change): (() => void) =>
    withSelection((selection) => work.nudge(label, change(selection)));
  const move = (right: number, up: number, away: number): (() => void) =>
    nudge('Move', (selection) => (edited) => {
      if (selection.kind === 'pad' || selection.kind === 'checkpoint') return slid(edited, selection, away, right);
      const side = levelAxis(camera.axes.right);
      const shift = vec3.addScaled(vec3.addScaled([0, up, 0], side, right), vec3.cross(vec3.Y, side), away);
      return shifted(edited, selection, shift, work.reach);
    });
  let problem = -1;

  const commands: Record<EditorCommand, () => void> = {
    selectTool: () => (work.tool = null),
    pointTool: () => (work.tool = 'point'),
    padTool: () => (work.tool = 'pad'),
    checkpointTool: () => (work.tool = 'checkpoint'),
    propTool: () => ((work.tool = 'prop'), parts.showPage('Shape')),
    tryLap() {
      if (tester.running) return tester.stop();
      tester.start(work.edited.file, work.speed);
      parts.showPage('Check');
    },
    colours: () => (work.coloured = !work.coloured),
    editorPanel: () => (drawer.open = !drawer.open),

    selectNext: () => step(1),
    selectPrevious: () => step(-1),
    extendNext: () => extend(1),
    extendPrevious: () => extend(-1),
    selectAll: () => work.select({ kind: 'point', index: 0, through: pointCount(work.edited.file) - 1 }),
    selectKind() {
      const kinds = ITEM_KINDS.filter((kind) => countOf(kind) > 0);
      choose({ kind: kinds[(kinds.findIndex((kind) => kind === work.selection?.kind) + 1) % kinds.length], index: 0 });
    },
    nextProblem() {
      const { problems } = work.analysis;
      parts.showPage('Check');
      if (problems.length > 0) goTo(parts, problems[++problem % problems.length].position);
    },
    deselect() {
      if (work.tool) work.tool = null;
      else if (work.selection) work.select(null);
      else drawer.open = false;
    },

    undo: () => work.travel('undo'),
    redo: () => work.travel('redo'),
    addHere: withSelection((selection) => {
      const { edited } = work;
      const kind = work.tool ?? selection.kind;
      const beside =
        selection.kind === 'prop' ? nearestPoint(edited, edited.file.props[selection.index].position) : selection;
      const distance =
        beside.kind === 'point'
          ? distanceOfPlace(edited, Math.max(...selectedIndices(beside)) + 0.5)
          : (itemDistance(edited, beside) ?? 0) + NEXT_AFTER;
      work.apply(`Add ${kind}`, (saved) => addItem(saved, kind, spotOnRoute(saved.route, distance), work.propKind));
    }),
    deleteSelection: withSelection((selection) => work.apply('Delete', (edited) => deleteItems(edited, selection))),
    moveAway: move(0, 0, NUDGE),
    moveNearer: move(0, 0, -NUDGE),
    moveLeft: move(-NUDGE, 0, 0),
    moveRight: move(NUDGE, 0, 0),
    raise: move(0, NUDGE, 0),
    lower: move(0, -NUDGE, 0),
    rollLeft: nudge('Roll', (selection) => (edited) => turned(edited, selection, -ROLL)),
    rollRight: nudge('Roll', (selection) => (edited) => turned(edited, selection, ROLL)),
    narrow: nudge('Widen', (selection) => (edited) => widened(edited, selection, -NUDGE)),
    widen: nudge('Widen', (selection) => (edited) => widened(edited, selection, NUDGE)),

    orbitUp: () => camera.orbit(0, ORBIT),
    orbitDown: () => camera.orbit(0, -ORBIT),
    orbitLeft: () => camera.orbit(ORBIT, 0),
    orbitRight: () => camera.orbit(-ORBIT, 0),
    zoomIn: () => camera.zoom(1 / ZOOM),
    zoomOut: () => camera.zoom(ZOOM),
    focusSelection: withSelection((selection) => {
      const positions = itemPositions(work.edited, selection.kind);
      lookAt(
        parts,
        selectedIndices(selection).map((i) => positions[i]),
      );
    }),
    frameAll: () => camera.frame(outlineOf(work.edited)),
  };
  // In the middle of a drag, a key only takes the drag back: anything else would work on a track that is not saved.
  for (const [name, run] of Object.entries(commands)) commands[name as EditorCommand] = () => pointer.cancel() || run();
  return commands;
}
