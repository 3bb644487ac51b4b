/** Files from a person: dropped on the page or picked, and read within a limit. */
import { decodeUnicode } from '../../core/files/encoding.js';
import { checkFileSize } from '../../core/files/stored-file.js';
import { InputError } from '../../core/input-error.js';
import { element } from '../panels/dom.js';
import './file-drop.css';

/** Is given at least one file. */
export type FileTaker = (files: readonly File[]) => void;

const watchers: FileTaker[] = [];
let sceneDrops: { readonly hint: string; readonly take: FileTaker } | null = null;

/** `watcher` is shown the files of every drop and pick, just before the scene takes them. */
export function watchFiles(watcher: FileTaker): void {
  watchers.push(watcher);
}

function hand(files: FileList | null | undefined, take: FileTaker): void {
  if (files?.length) for (const taker of [...watchers, take]) taker([...files]);
}

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

/** Takes files dropped anywhere on the page, and shows `hint` while they are held over it. Call it once in a scene. */
export function acceptDrops(hint: string, take: FileTaker): void {
  sceneDrops = { hint, take };
}

/** For the shell, after the scene. `takeBackup` is given a backup in any scene, and any file where the scene takes none. */
export function listenForDrops(takeBackup: FileTaker): void {
  const { hint, take: takeInScene } = sceneDrops ?? { hint: 'Drop a backup to import it', take: takeBackup };
  const take: FileTaker = (files) => (/^skyroll.*\.zip$/i.test(files[0].name) ? takeBackup : takeInScene)(files);
  const dropZone = element('div', { class: 'file-drop', hidden: '' }, element('p', {}, hint));
  document.body.append(dropZone);
  const hover = (event: DragEvent): void => {
    if (!carriesFiles(event)) return;
    // Without this the browser would leave the page to show the file.
    event.preventDefault();
    dropZone.hidden = false;
  };
  window.addEventListener('dragenter', hover);
  window.addEventListener('dragover', hover);
  // The zone covers the window, so a drag that leaves it has left the page or been given up.
  dropZone.addEventListener('dragleave', () => (dropZone.hidden = true));
  dropZone.addEventListener('pointermove', () => (dropZone.hidden = true));
  window.addEventListener('drop', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    dropZone.hidden = true;
    hand(event.dataTransfer?.files, take);
  });
}

/** Opens the browser's file picker, which it allows only after a click or a key. `accept` is as in `.json,.glb`. */
export function pickFiles(accept: string, take: FileTaker, { multiple = false } = {}): void {
  const input = element('input', { type: 'file', accept });
  input.multiple = multiple;
  input.addEventListener('change', () => hand(input.files, take));
  input.click();
}

/** A file over `maxBytes` is refused before any of it is read. */
export async function readFileBytes(file: File, maxBytes: number): Promise<ArrayBuffer> {
  checkFileSize(file.size, file.name, maxBytes);
  try {
    return await file.arrayBuffer();
  } catch (error) {
    throw new InputError(`${file.name}: this cannot be read; it may be a folder, or have been moved`, { cause: error });
  }
}

export async function readFileText(file: File, maxBytes: number): Promise<string> {
  return decodeUnicode(new Uint8Array(await readFileBytes(file, maxBytes)));
}
