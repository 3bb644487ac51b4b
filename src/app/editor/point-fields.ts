/** The panel's fields for the selected points. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { movePoints, pointCount, pointPositions } from '../../track/editing/course-points.js';
import { rounded } from '../../track/editing/edited-track.js';
import { selectedIndices } from '../../track/editing/items.js';
import { reshapePoints, roadOf, rollAt, rollPoints, spelledOut } from '../../track/editing/point-shapes.js';
import type { FullPoint } from '../../track/editing/point-shapes.js';
import { insertPiece } from '../../drive/track-analysis/insert-piece.js';
import { PIECE_KINDS, PIECE_LABELS, PIECE_SIDES } from '../../track/pieces/piece-kinds.js';
import type { PieceKind } from '../../track/pieces/piece-kinds.js';
import { SECTIONS } from '../../track/track-file.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { command, listField, onlyIf, toggle } from '../panels/fields.js';
import { lookAt } from './editor-commands.js';
import type { EditorParts } from './editor-commands.js';
import { amount, common, fieldRow, part, vectorFields } from './editor-fields.js';
import { shapedRoad } from './gizmo.js';
import type { TrackDocument } from './track-document.js';

const SECTION_LABELS = {
  flat: 'Flat',
  'half-pipe': 'Half-pipe',
  'tube-inside': 'Tube inside',
  'tube-outside': 'Tube outside',
} as const;
/** In metres round. A road of the usual width would close into a bore too small for the board and its camera. */
const TUBE_WIDTH = 40;
/** In metres ahead: the places that are brought into view to show a new piece. */
const PIECE_VIEW = [-20, 20, 60, 100, 140, 180, 220];

const indicesOf = ({ selection }: TrackDocument): number[] => (selection ? selectedIndices(selection) : []);

function placeFields(work: TrackDocument): Widget {
  const index = (): number => work.selection?.index ?? 0;
  const through = (): number => work.selection?.through ?? index();
  const choose = (first: number, last: number): void => {
    const count = pointCount(work.edited.file);
    if ([first, last].every((i) => Number.isInteger(i) && i >= 0 && i < count)) {
      work.select({ kind: 'point', index: first, through: last });
    } else work.refusal = `The points are numbered from 0 to ${count - 1}.`;
  };
  const position = (): Vec3 => pointPositions(work.edited)[index()];
  const [x, y, z] = vectorFields(work, ['X', 'Y', 'Z'], position, (to) =>
    work.apply('Move', (edited) => movePoints(edited, indicesOf(work), vec3.sub(to, position()), work.reach)),
  );
  const reach = amount(
    work,
    'Pull along (m)',
    () => work.reach,
    (metres) => (work.reach = Math.max(0, metres)),
  );
  reach.root.title = 'Points within this distance along the track follow a move, the nearest the most';
  return part('Point', [
    fieldRow('Selection', [
      amount(work, 'Number', index, (i) => choose(i, i)),
      amount(work, 'Through', through, (i) => choose(index(), i)),
      reach,
    ]),
    fieldRow('Position', [x, onlyIf(() => work.edited.file.course.type !== 'terrain', y), z]),
  ]);
}

function shapeFields(work: TrackDocument): Widget {
  const shared = <Key extends keyof FullPoint>(key: Key): FullPoint[Key] | null => {
    const points = spelledOut(roadOf(work.edited.file).points);
    return common(indicesOf(work).map((i) => points[i][key]));
  };
  const reshape = (label: string, change: (point: FullPoint) => Partial<FullPoint>): void =>
    void work.apply(label, ({ file }) => reshapePoints(file, indicesOf(work), change));
  const number = (label: string, key: 'width' | 'arc' | 'line'): Widget =>
    amount(
      work,
      label,
      () => shared(key),
      (value) => reshape(`Set ${key}`, () => ({ [key]: value })),
    );
  const roll = amount(
    work,
    'Roll (°)',
    () => common(indicesOf(work).map((i) => rounded(rollAt(shapedRoad(roadOf(work.edited.file)), i)))),
    (angle) => work.apply('Roll', ({ file }) => rollPoints(file, indicesOf(work), () => angle)),
  );
  const sections = SECTIONS.map((section) =>
    toggle(
      SECTION_LABELS[section],
      () => shared('section') === section,
      () =>
        reshape('Set section', ({ width }) => ({
          section,
          width: section.startsWith('tube') ? Math.max(width, TUBE_WIDTH) : width,
        })),
    ),
  );
  const freeRoll = command('Let the roll follow', () => reshape('Free the roll', () => ({ roll: undefined })));
  freeRoll.root.title = 'Takes the roll from the neighbouring points';
  return part('Cross-section', [
    group('choices pairs', 'Section', sections),
    fieldRow('Shape', [
      roll,
      number('Width (m)', 'width'),
      number('Racing line', 'line'),
      onlyIf(() => shared('section') === 'half-pipe', number('Arc (°)', 'arc')),
    ]),
    group('choices pairs', 'Surface', [
      toggle(
        'Gap to the next point',
        () => shared('gap'),
        (gap) => reshape('Set gap', () => ({ gap })),
      ),
      freeRoll,
    ]),
  ]);
}

function pieceFields(parts: EditorParts): Widget {
  const { work } = parts;
  const sides = ['either', ...PIECE_SIDES] as const;
  let side: (typeof sides)[number] = 'either';
  let size = 1;
  const insert = (kind: PieceKind): void => {
    const index = Math.max(...indicesOf(work));
    const options = { size, ...(side !== 'either' && { side }) };
    const inserted = work.apply(`Insert ${PIECE_LABELS[kind].toLowerCase()}`, ({ file }) => ({
      file: insertPiece(file, index, kind, options),
      selection: { kind: 'point', index },
    }));
    if (!inserted) return;
    const { route, knots } = work.edited;
    lookAt(
      parts,
      PIECE_VIEW.map((ahead) => route.at(knots[index] + size * ahead).position),
    );
  };
  return part('Insert after it', [
    group(
      'choices',
      'Pieces',
      PIECE_KINDS.map((kind) => command(PIECE_LABELS[kind], () => insert(kind))),
    ),
    fieldRow('Piece', [
      listField(
        'Side',
        sides,
        () => side,
        (chosen) => (side = chosen),
      ),
      amount(
        work,
        'Size (1 to 2)',
        () => size,
        (chosen) => (size = chosen),
      ),
    ]),
  ]);
}

export function pointFields(parts: EditorParts): Widget {
  const { work } = parts;
  const road = group('editor-page', 'Road', [shapeFields(work), pieceFields(parts)]);
  return group('editor-page', 'Points', [
    placeFields(work),
    onlyIf(() => work.edited.file.course.type === 'road', road),
  ]);
}
