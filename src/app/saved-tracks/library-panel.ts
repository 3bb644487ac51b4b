import type { TrackFile } from '../../track/track-file.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { download } from '../shell/download.js';
import { pickFiles } from '../shell/file-drop.js';
import { messageOf } from '../shell/notices.js';
import type { DriveParts } from '../drive/drive-extension.js';
import { DELETED_TRACK } from './deleted-tracks.js';
import type { SaveStatus, TrackLibrary } from './track-library.js';
import { MAX_TITLE } from './titles.js';
import type { DamagedTrack } from './track-store.js';
import { downloadGlb, downloadTrack, importTracks, trackLink } from './track-transfer.js';
import './library.css';

const STATUS_LABELS: Record<SaveStatus, string> = {
  original: 'Your first edit makes your own copy.',
  saved: 'Saved in this browser.',
  deleted: 'Deleted in another tab. An edit saves it again.',
  full: 'Not saved: the browser’s storage is full.',
  blocked: 'Not saved: the browser’s storage is blocked.',
};

function damagedRow(entry: DamagedTrack, library: TrackLibrary): HTMLElement {
  const save = button('chip', ['Download'], () => download(`${entry.key}.json`, entry.text, 'application/json'));
  const discard = button('chip', ['Discard'], () => {
    if (confirm('Remove this unreadable track for good?')) library.discard(entry);
  });
  const choices = element('div', { class: 'choices' }, save, discard);
  return element('div', { class: 'damaged' }, element('p', {}, entry.problem), choices);
}

/** The open track's title and save status, and the ways in and out for it. It is made to fill a drawer's width. */
export function libraryPanel({ context, host }: Pick<DriveParts, 'context' | 'host'>): Widget {
  const { library } = host;
  const { notices } = context;
  const title = element('input', { type: 'text', maxlength: String(MAX_TITLE), 'aria-label': 'Track title' });
  title.addEventListener('change', () => {
    library.rename(title.value);
    title.value = library.current.file?.title ?? '';
  });
  title.addEventListener('keydown', ({ key, isComposing }) => key === 'Enter' && !isComposing && title.blur());
  const status = element('p', { class: 'save-status' });
  const link = element('input', { type: 'text', readonly: '', 'aria-label': 'Link to this track', hidden: '' });
  link.addEventListener('focus', () => link.select());

  const exporter = (label: string, send: (file: TrackFile) => Promise<string> | string): HTMLButtonElement => {
    const run = async (): Promise<void> => {
      try {
        if (library.current.file) notices.flash(await send(library.current.file));
      } catch (error) {
        notices.warn(`${label} failed: ${messageOf(error)}`);
      }
    };
    return button('chip', [label], () => void run());
  };
  const copyLink = async (file: TrackFile): Promise<string> => {
    link.value = await trackLink(file);
    try {
      await navigator.clipboard.writeText(link.value);
      return 'Link copied. It carries the whole track.';
    } catch {
      // There is no clipboard over plain HTTP, and a person may refuse it.
      link.hidden = false;
      link.focus();
      return 'Copy the link from the box.';
    }
  };
  const open = button('chip', ['Open file…'], () =>
    pickFiles('.json', (files) => void importTracks(files, library, notices), { multiple: true }),
  );
  const needFile = [
    exporter('Export file', (file) => `Saved ${downloadTrack(file)}`),
    exporter('Copy link', copyLink),
    exporter('Export GLB', async (file) => `Saved ${await downloadGlb(file)}`),
    button('chip', ['Duplicate'], () => library.duplicate()),
  ];
  const lastDeleted = () => context.drafts.discarded.find(({ name }) => name === DELETED_TRACK);
  const remove = button('chip', ['Delete track'], () => library.delete());
  const restore = button('chip restore', [], () => void lastDeleted()?.bringBack());
  const damaged = element('div');
  const choices = element('div', { class: 'choices' }, open, ...needFile, remove, restore);
  const root = element(
    'section',
    { class: 'library', 'aria-label': 'Track file' },
    title,
    status,
    choices,
    link,
    damaged,
  );

  let shownTitle = '';
  function show(): void {
    const { file, origin } = library.current;
    // Only on a change, which spares what is being typed.
    if (shownTitle !== file?.title) title.value = shownTitle = file?.title ?? '';
    for (const control of [title, ...needFile]) control.disabled = !file;
    remove.disabled = origin !== 'own';
    link.hidden = true;
    setText(status, file ? STATUS_LABELS[library.status] : 'A track made from a model has no track file.');
    setAttribute(status, 'data-status', library.status);
    damaged.hidden = library.own.damaged.length === 0;
    damaged.replaceChildren(...library.own.damaged.map((entry) => damagedRow(entry, library)));
  }
  library.onChange(show);
  show();
  return {
    root,
    refresh() {
      const last = lastDeleted();
      restore.hidden = !last;
      setText(restore, last ? `Restore ${last.label}` : '');
    },
  };
}
