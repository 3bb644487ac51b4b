/** The help's row for a person's work: the list of what was set aside, and the export and import of everything. */
import type { Discarded } from '../drafts/drafts.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, openOnArrow } from '../panels/dom.js';
import { command } from '../panels/fields.js';
import { listenForDrops, pickFiles } from '../shell/file-drop.js';
import type { FileTaker } from '../shell/file-drop.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';

type Transfer = typeof import('./backup-transfer.js');

function discardedList({ drafts }: SceneContext, leave: () => void): Widget {
  const root = element('select', { class: 'chip', 'aria-label': 'Bring back' });
  let listed: Discarded[] = [];
  let shown: string | null = null;
  root.addEventListener('change', () => {
    const chosen = listed[root.selectedIndex - 1];
    root.selectedIndex = 0;
    leave();
    void chosen.bringBack();
  });
  openOnArrow(root);
  return {
    root,
    refresh() {
      listed = drafts.discarded;
      const times = listed.map(({ savedAt }) => savedAt).join();
      if (times === shown) return;
      shown = times;
      const options = listed.map(({ label, savedAt }) => {
        const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
        return new Option(`${time}: ${label}`);
      });
      root.replaceChildren(new Option('Bring back…'), ...options);
      root.hidden = listed.length === 0;
    },
  };
}

/** `leave` closes the help, which would hide the result. A backup that is dropped on the page is imported too. */
export function workSection(context: SceneContext, leave: () => void): Widget {
  const transfer = (run: (code: Transfer) => Promise<void>): void => {
    leave();
    import('./backup-transfer.js').then(run).catch((error: unknown) => context.notices.warn(messageOf(error)));
  };
  const importFile: FileTaker = ([file]) => transfer(({ importBackup }) => importBackup(context, file));
  listenForDrops(importFile);
  return group('help-settings', 'Your work', [
    command('Export everything', () => transfer(({ exportBackup }) => exportBackup(context))),
    command('Import…', () => pickFiles('.zip', importFile)),
    discardedList(context, leave),
  ]);
}
