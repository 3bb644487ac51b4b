/** A deleted track is set aside as a draft, so that it can be brought back after a reload too. */
import * as v from 'valibot';
import { checkTrackFile } from '../../track/track-file.js';
import type { Drafts } from '../drafts/drafts.js';
import type { TrackLibrary } from './track-library.js';

export const DELETED_TRACK = 'deleted-track';

const SCHEMA = v.object({ id: v.string(), title: v.string(), file: v.unknown() });

export function keepDeletedTracks(drafts: Drafts, library: TrackLibrary): void {
  const setAside = drafts.openTrash({
    name: DELETED_TRACK,
    schema: SCHEMA,
    describe: ({ title }) => `“${title}”`,
    restore: ({ id, title, file }) => library.restore(id, checkTrackFile(file, title)),
  });
  library.onDelete(({ id, file }) => void setAside({ id, title: file.title, file }));
}
