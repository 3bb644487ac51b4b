/** Ties the library to the window: other tabs, a pasted link and Back, and the warning about work that is not saved. */
import type { TrackFile } from '../../track/track-file.js';
import { button, element, setText } from '../panels/dom.js';
import { watchStorage } from '../shell/browser-store.js';
import type { Notices } from '../shell/notices.js';
import type { DriveExtension, DriveParts } from '../drive/drive-extension.js';
import { keepDeletedTracks } from './deleted-tracks.js';
import type { OwnTrack } from './own-tracks.js';
import type { TrackLibrary } from './track-library.js';
import { followHistory } from './track-address.js';
import { TRACK_KEYS } from './track-store.js';
import { downloadTrack } from './track-transfer.js';
import './library.css';

/** It stays, and leaving the page needs confirming, for as long as there is work that is neither saved nor downloaded. */
function warnOfUnsaved(library: TrackLibrary, notices: Notices): void {
  const downloaded = new WeakSet<TrackFile>();
  const atRisk = (): OwnTrack[] => library.own.unsaved.filter(({ file }) => !downloaded.has(file));
  const text = element('p');
  const rescue = button('chip', ['Download'], () => {
    for (const { file } of atRisk()) {
      notices.flash(`Saved ${downloadTrack(file)}`);
      downloaded.add(file);
    }
    refresh();
  });
  const root = element('div', { class: 'notice warning unsaved', role: 'alert' }, text, rescue);
  function refresh(): void {
    const tracks = atRisk();
    if (tracks.length === 0) return root.remove();
    const what = tracks.length === 1 ? `“${tracks[0].file.title}” is` : `${tracks.length} tracks are`;
    setText(text, `The browser’s storage is ${tracks[0].fault}, so ${what} not saved. Download your work to keep it.`);
    if (!root.isConnected) notices.root.prepend(root);
  }
  library.onChange(refresh);
  window.addEventListener('beforeunload', (event) => atRisk().length > 0 && event.preventDefault());
}

export function libraryTool({ context, host }: DriveParts): DriveExtension {
  const { library } = host;
  const { notices } = context;
  watchStorage(TRACK_KEYS, () => library.sync());
  // Another tab may have saved while this one was starting.
  library.sync();
  window.addEventListener('popstate', () => void followHistory(context, library, (id) => host.setTrack(id)));
  keepDeletedTracks(context.drafts, library);
  warnOfUnsaved(library, notices);
  const [first, ...others] = library.own.damaged;
  if (first) {
    const rest = others.length > 0 ? `, and ${others.length} more cannot be read` : '';
    notices.warn(`${first.problem}${rest}. Nothing was removed: the editor can download or discard it.`);
  }
  return {
    state: () => ({
      library: {
        id: library.current.id,
        title: library.current.file?.title ?? null,
        status: library.status,
        tracks: library.own.all.map(({ file }) => file.title),
      },
    }),
  };
}
