import { watchFiles } from '../shell/file-drop.js';
import type { Notices } from '../shell/notices.js';
import { browserDraftStore } from './draft-store.js';
import { Drafts } from './drafts.js';
import { startCopying } from './file-copies.js';
import { JournaledStore } from './journaled-store.js';

/** The page's drafts, saved whenever it is left or hidden. */
export function createDrafts(notices: Notices, redraw: () => void): Drafts {
  const store = new JournaledStore(browserDraftStore(), () => localStorage);
  const drafts = new Drafts({ store, session: () => sessionStorage }, notices, redraw);
  /** Returns whether all the work is safe. */
  const leave = (): boolean => {
    void drafts.flush();
    return store.leave() && !drafts.atRisk;
  };
  // Also in a scene that has no draft, since a backup can be made there.
  void store.recover();
  watchFiles((files) => files.forEach(startCopying));
  window.addEventListener('beforeunload', (event) => leave() || event.preventDefault());
  window.addEventListener('pagehide', leave);
  // A phone ends a hidden page without another event.
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) return void leave();
    store.stay();
    void drafts.refresh();
  });
  return drafts;
}
