import { TRACK_NAMES } from '../../track/built-in.js';
import type { Action } from '../input/actions.js';
import { describe } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import type { DriveHost } from './drive-host.js';

/** Read from the files, as building every track just to name it would take a while. */
const TITLES = import.meta.glob<string>('./*.json', { base: '/assets/tracks', import: 'title', eager: true });

/** In characters. A model's file name must not crowd the top bar. */
const MAX_TITLE = 14;

export function nextTrack(name: string): string {
  return TRACK_NAMES[(TRACK_NAMES.findIndex((each) => each === name) + 1) % TRACK_NAMES.length];
}

export function trackPicker(host: DriveHost, next: Action): Widget {
  const options = TRACK_NAMES.map((name) => element('option', { value: name }, TITLES[`./${name}.json`]));
  if (host.model) {
    const { name, title } = host.model;
    options.push(
      element('option', { value: name }, title.length > MAX_TITLE ? `${title.slice(0, MAX_TITLE)}…` : title),
    );
  }
  const root = element('select', { class: 'chip', 'aria-label': 'Track' }, ...options);
  describe(root, next);
  root.addEventListener('change', () => host.setTrack(root.value));
  let shown = '';
  return {
    root,
    refresh() {
      // Only on a change: writing the value each frame would undo a choice being made in the open list.
      const { name } = host.session.track;
      if (shown !== name) root.value = shown = name;
    },
  };
}
