/** A backup out of the page and into it. This code is fetched when it is first used. */
import { browserDraftStore } from '../drafts/draft-store.js';
import { browserStorage } from '../shell/browser-store.js';
import { download } from '../shell/download.js';
import { readFileBytes } from '../shell/file-drop.js';
import type { SceneContext } from '../shell/scene.js';
import { MAX_BACKUP_BYTES, readBackup, writeBackup } from './backup-file.js';
import { collectBackup, mergeBackup } from './backup.js';

const stores = { storage: browserStorage, drafts: browserDraftStore() };

export async function exportBackup({ drafts, notices }: SceneContext): Promise<void> {
  await drafts.flush();
  const bytes = await writeBackup(await collectBackup(stores));
  const name = download(`skyroll-${new Date().toISOString().slice(0, 10)}.zip`, bytes, 'application/zip');
  notices.flash(`Saved ${name}`);
}

export async function importBackup({ drafts, notices, settings }: SceneContext, file: File): Promise<void> {
  const backup = readBackup(new Uint8Array(await readFileBytes(file, MAX_BACKUP_BYTES)), file.name);
  const before = settings.values;
  const problems = await mergeBackup(backup, stores);
  // A page hears only of other tabs' writes, so it is told of these as if they were.
  window.dispatchEvent(new StorageEvent('storage'));
  await drafts.refresh();
  if (JSON.stringify(before) !== JSON.stringify(settings.values)) settings.setAside('your settings', before);
  if (problems.length === 0) notices.flash(`Imported ${file.name}`);
  else notices.warn(`${file.name}: not all of it was imported. ${problems.join(' ')}`);
}
