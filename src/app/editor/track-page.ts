/** The panel's page for the track as a whole: its file, a new one, and the dimensions of a room or a terrain. */
import { InputError } from '../../core/input-error.js';
import { blankTrack, rounded } from '../../track/editing/edited-track.js';
import { generateTrack } from '../../track/generate/generate-track.js';
import type { RoomCourse, TerrainCourse, TrackFile } from '../../track/track-file.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { command, note, onlyIf } from '../panels/fields.js';
import type { DriveParts } from '../drive/drive-extension.js';
import { libraryPanel } from '../saved-tracks/library-panel.js';
import { amount, fieldRow, part, vectorFields } from './editor-fields.js';
import type { TrackDocument } from './track-document.js';

/** A seed by chance is below this, so that it is easy to pass on. */
const CHANCE_SEEDS = 100_000;

/** The selection goes, since a shorter lap may be given fewer checkpoints. */
function resize(work: TrackDocument, course: TrackFile['course']): void {
  work.apply('Resize', ({ file }) => ({ file: { ...file, course }, selection: null }));
}

/** The route is stretched with the room, so that it keeps to the same walls. */
function resizedRoom(room: RoomCourse, size: RoomCourse['size']): RoomCourse {
  const stretch = (value: number, axis: number): number =>
    rounded(room.center[axis] + ((value - room.center[axis]) * size[axis]) / room.size[axis]);
  return {
    ...room,
    size,
    route: room.route.map(([x, y, z]) => [stretch(x, 0), stretch(y, 1), stretch(z, 2)] as const),
  };
}

function roomFields(work: TrackDocument): Widget {
  const room = (): RoomCourse => work.edited.file.course as RoomCourse;
  const sizes = vectorFields(
    work,
    ['X (m)', 'Y (m)', 'Z (m)'],
    () => room().size,
    (size) => resize(work, resizedRoom(room(), size)),
  );
  const fillet = amount(
    work,
    'Fillet (m)',
    () => room().fillet,
    (radius) => resize(work, { ...room(), fillet: radius }),
  );
  return onlyIf(() => work.edited.file.course.type === 'room', part('Room', [fieldRow('Size', [...sizes, fillet])]));
}

function terrainFields(work: TrackDocument): Widget {
  const terrain = (): TerrainCourse => work.edited.file.course as TerrainCourse;
  const sizes = vectorFields(
    work,
    ['X (m)', 'Z (m)'],
    () => terrain().size,
    (size) => resize(work, { ...terrain(), size }),
  );
  const rim = vectorFields<readonly [number, number]>(
    work,
    ['Rim width', 'Rim height'],
    () => [terrain().rim?.width ?? 1, terrain().rim?.height ?? 0],
    ([width, height]) => resize(work, { ...terrain(), rim: { width, height } }),
  );
  return onlyIf(
    () => work.edited.file.course.type === 'terrain',
    part('Terrain', [fieldRow('Size', [...sizes, ...rim])]),
  );
}

function startFields({ host }: DriveParts, work: TrackDocument): Widget {
  let seed = 1;
  const create = (make: () => TrackFile): void => {
    try {
      host.library.create(make());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      work.refusal = error.message;
    }
  };
  const generate = (): void => create(() => generateTrack({ seed }));
  return part('Start another', [
    fieldRow('Generator', [
      amount(
        work,
        'Seed',
        () => seed,
        (typed) => (seed = typed),
      ),
      command('Generate', generate),
    ]),
    group('choices pairs', 'New', [
      command('New track', () => create(blankTrack)),
      command('Surprise me', () => ((seed = Math.floor(Math.random() * CHANCE_SEEDS)), generate())),
    ]),
    note('Each is kept as a track of its own, in the list at the top.'),
  ]);
}

export function trackPage(parts: DriveParts, work: TrackDocument): Widget {
  return group('editor-page', 'Track', [
    roomFields(work),
    terrainFields(work),
    libraryPanel(parts),
    startFields(parts, work),
  ]);
}
