/** Tracks into and out of the page. The code for links and GLB is fetched when it is first used. */
import { MAX_TRACK_BYTES, readTrackFile, writeTrackFile } from '../../track/track-file.js';
import type { TrackFile } from '../../track/track-file.js';
import { download } from '../shell/download.js';
import { readFileText } from '../shell/file-drop.js';
import { messageOf } from '../shell/notices.js';
import type { Notices } from '../shell/notices.js';
import type { TrackLibrary } from './track-library.js';
import { linkFor } from './track-address.js';

/** Whether a dropped file is meant as a track, broken or not. A recording holds a track too, but says what it is. */
export async function looksLikeTrack(file: File): Promise<boolean> {
  const head = new File([file.slice(0, MAX_TRACK_BYTES)], file.name);
  const text = await readFileText(head, MAX_TRACK_BYTES).catch(() => '');
  return /"\s*skyroll-track\s*"|"course"/i.test(text) && !/"format"\s*:\s*"\s*skyroll-recording/i.test(text);
}

/** Each file that reads is saved, and the last is left open. One that is refused changes nothing. */
export async function importTracks(files: readonly File[], library: TrackLibrary, notices: Notices): Promise<void> {
  for (const file of files) {
    try {
      library.add(readTrackFile(await readFileText(file, MAX_TRACK_BYTES), file.name));
      notices.flash(`Opened ${file.name}`);
    } catch (error) {
      notices.warn(messageOf(error));
    }
  }
}

/** These return the name that the file was offered under. */
export function downloadTrack(file: TrackFile): string {
  return download(`${file.title}.track.json`, writeTrackFile(file), 'application/json');
}

export async function downloadGlb(file: TrackFile): Promise<string> {
  const { glbOf } = await import('./glb-export.js');
  return download(`${file.title}.glb`, await glbOf(file), 'model/gltf-binary');
}

export async function trackLink(file: TrackFile): Promise<string> {
  const { packTrack } = await import('../../track/export/track-link.js');
  return linkFor(packTrack(file));
}
