import type { Notices } from '../shell/notices.js';
import { browserDraftStore } from './draft-store.js';
import { Drafts } from './drafts.js';

/** The page's drafts, saved whenever it is left or hidden. */
export function createDrafts(notices: Notices, redraw: () => void): Drafts {
  const drafts = new Drafts({ store: browserDraftStore(), session: () => sessionStorage }, notices, redraw);
  window.addEventListener('beforeunload', (event) => {
    if (drafts.atRisk) event.preventDefault();
    void drafts.flush();
  });
  // A phone ends a hidden page without another event.
  document.addEventListener('visibilitychange', () => void (document.hidden ? drafts.flush() : drafts.refresh()));
  return drafts;
}
