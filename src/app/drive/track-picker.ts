import { TRACK_NAMES } from '../../track/built-in.js';
import { MODEL_TRACK } from '../../track/model/track-name.js';
import type { Action } from '../input/actions.js';
import { describe } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import type { DriveHost } from './drive-host.js';

/** Read from the files, as building every track just to name it would take a while. */
const TITLES = import.meta.glob<string>('./*.json', { base: '/assets/tracks', import: 'title', eager: true });

/** The built-in track after the one with this id in the library. After any other track it is the first. */
export function nextTrack(id: string): string {
  return TRACK_NAMES[(TRACK_NAMES.findIndex((each) => each === id) + 1) % TRACK_NAMES.length];
}

export function trackPicker(host: DriveHost, next: Action): Widget {
  const { library, model } = host;
  const root = element('select', { class: 'chip track-picker', 'aria-label': 'Track' });
  describe(root, next);
  root.addEventListener('change', () => host.setTrack(root.value));
  function fill(): void {
    const { id, file } = library.current;
    const own = library.own.all.map((track) => new Option(track.file.title, track.id));
    root.replaceChildren(...TRACK_NAMES.map((name) => new Option(TITLES[`./${name}.json`], name)));
    if (model) root.append(new Option(model.title, MODEL_TRACK));
    if (own.length > 0) root.append(element('optgroup', { label: 'Your tracks' }, ...own));
    if (file && ![...root.options].some(({ value }) => value === id))
      root.append(element('optgroup', { label: 'Not saved' }, new Option(file.title, id)));
    root.value = id;
  }
  library.onChange(fill);
  fill();
  return { root, refresh() {} };
}
