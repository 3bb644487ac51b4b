/** The drawer in which a song is chosen, heard and corrected. */
import { MAX_SONG_SECONDS } from '../../../runner/music/analysis/index.js';
import { PIECE_LIMITS, PIECE_NAMES, PIECE_NOTES } from '../../../runner/music/synth/arrangement.js';
import type { Action } from '../../input/actions.js';
import { toggleChip } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../../panels/dom.js';
import { Drawer } from '../../panels/drawer.js';
import { pickFiles } from '../../shell/file-drop.js';
import { messageOf } from '../../shell/notices.js';
import type { Notices } from '../../shell/notices.js';
import { createCorrectionControls } from './correction-controls.js';
import type { CorrectionParts } from './correction-controls.js';
import { numberRow } from './number-row.js';
import type { SongSelection } from './song-selection.js';
import type { Speaker } from '../../sound/speaker.js';
import { clockTime, createWaveform } from './waveform.js';
import './music.css';

const ACCEPTED = 'audio/*,.webm,.mp4,.ogg,.opus';
/** Five minutes at the default tempo. A longer piece can be typed. */
const SLIDER_BEATS = 640;

export interface PanelParts extends Omit<CorrectionParts, 'attempt'> {
  readonly notices: Notices;
  readonly speaker: Speaker;
  readonly mute: Action;
}

export interface MusicPanel extends Widget {
  isOpen(): boolean;
  toggle(): void;
  take(file: File, forLevel: boolean): Promise<void>;
}

function rows(className: string, ...widgets: Widget[]): Widget {
  const root = element('div', { class: className }, ...widgets.map((widget) => widget.root));
  return { root, refresh: () => widgets.forEach((widget) => widget.refresh()) };
}

function shownIf(isShown: () => boolean, widget: Widget): Widget {
  const { root } = widget;
  return {
    root,
    refresh() {
      if (root.hidden === isShown()) root.hidden = !isShown();
      if (!root.hidden) widget.refresh();
    },
  };
}

function line(className: string, text: () => string): Widget {
  const root = element('p', { class: className });
  return { root, refresh: () => setText(root, text()) };
}

function choiceChip(text: () => string, isOn: () => boolean, run: () => void): Widget {
  const label = element('span');
  const root = button('chip', [label], run);
  return {
    root,
    refresh() {
      setText(label, text());
      setAttribute(root, 'aria-pressed', String(isOn()));
    },
  };
}

function missingSong(selection: SongSelection, take: (file: File) => void): Widget {
  const row = rows(
    'reading choices',
    line('name', () => `This level needs ${selection.song.title}`),
  );
  row.root.append(button('chip', ['Find the song…'], () => pickFiles(ACCEPTED, ([file]) => take(file))));
  return row;
}

function songChoices({ selection, attempt }: CorrectionParts, take: (file: File) => void): Widget {
  const pieces = PIECE_NAMES.map((piece) => {
    const choose = (): void => attempt(() => selection.choosePiece({ piece }));
    const chip = choiceChip(
      () => PIECE_NOTES[piece].title,
      () => selection.song.piece === piece,
      choose,
    );
    chip.root.title = PIECE_NOTES[piece].style;
    return chip;
  });
  const own = choiceChip(
    () => selection.own?.file.name ?? '',
    () => selection.file !== null,
    () => selection.file !== null || attempt(() => selection.correct((unchanged) => unchanged)),
  );
  const choices = rows(
    'choices',
    ...pieces,
    shownIf(() => selection.own !== null, own),
  );
  choices.root.append(button('chip', ['Open a song…'], () => pickFiles(ACCEPTED, ([file]) => take(file))));
  return choices;
}

function readingBar(selection: SongSelection): Widget {
  const label = line('name', () => `Finding the beats of ${selection.reading?.name}`);
  const bar = element('progress', { max: '1', 'aria-label': 'Finding the beats' });
  const cancel = button('chip', ['Cancel'], () => selection.cancelReading());
  return {
    root: element('div', { class: 'reading choices' }, label.root, bar, cancel),
    refresh() {
      label.refresh();
      const share = selection.reading?.share ?? null;
      if (share === null) bar.removeAttribute('value');
      else bar.value = share;
    },
  };
}

function pieceControls({ selection, attempt }: CorrectionParts): Widget {
  const tempo = numberRow({
    label: 'Tempo, BPM',
    range: [PIECE_LIMITS.minBpm, PIECE_LIMITS.maxBpm, 1],
    get: () => Math.round(10 * selection.song.bpm) / 10,
    set: (bpm) => attempt(() => selection.choosePiece({ bpm })),
  });
  const length = numberRow({
    label: 'Beats',
    range: [PIECE_LIMITS.minBeats, SLIDER_BEATS, 4],
    get: () => selection.song.beats.length,
    set: (beatCount) => attempt(() => selection.choosePiece({ beatCount })),
  });
  return rows('rows', tempo, length);
}

function player({ selection, preview, playhead, speaker, mute }: PanelParts): Widget {
  const waveform = createWaveform({
    song: () => selection.song,
    sound: () => selection.sound,
    playhead,
    seek: (time) => preview.playFrom(time),
  });
  const summary = line('summary', () => {
    const { bpm, beats, duration } = selection.song;
    return `${Number(bpm.toFixed(1))} BPM · ${beats.length} beats · ${clockTime(duration)}`;
  });
  const listen = choiceChip(
    () => 'Listen with clicks',
    () => preview.active,
    () => (preview.active ? preview.stop() : preview.playFrom(playhead())),
  );
  const buttons = rows(
    'choices',
    listen,
    toggleChip(mute, 'Mute', () => speaker.muted),
  );
  buttons.root.classList.add('spread');
  return rows('rows', summary, waveform, buttons);
}

export function createMusicPanel(parts: PanelParts): MusicPanel {
  const { notices, selection, preview, speaker } = parts;
  const drawer = new Drawer('Music');

  function attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      notices.warn(`${selection.song.title}: ${messageOf(error)}`);
    }
    refresh();
  }

  async function take(file: File, forLevel: boolean): Promise<void> {
    drawer.open = true;
    drawer.body.scrollTop = 0;
    if (await selection.open(file, forLevel, refresh)) {
      preview.stop();
      notices.flash(`${file.name}: ${Math.round(selection.song.bpm)} BPM`);
    }
    refresh();
  }

  function refresh(): void {
    if (drawer.open) body.refresh();
    else preview.stop();
  }

  const controls = { ...parts, attempt };
  const volume = numberRow({
    label: 'Volume, %',
    range: [0, 100, 1],
    live: true,
    get: () => Math.round(100 * speaker.volume),
    set: (percent) => (speaker.volume = percent / 100),
  });
  const limit = `${MAX_SONG_SECONDS / 60} minutes`;
  const body = rows(
    'rows music',
    shownIf(() => selection.reading !== null, readingBar(selection)),
    shownIf(
      () => selection.song.missing && !selection.reading,
      missingSong(selection, (file) => void take(file, true)),
    ),
    songChoices(controls, (file) => void take(file, false)),
    player(parts),
    shownIf(() => selection.song.piece !== null, pieceControls(controls)),
    shownIf(() => selection.file !== null, createCorrectionControls(controls)),
    volume,
    line('note', () => `Drop a song of up to ${limit} on the page. It never leaves this device.`),
  );
  drawer.body.append(body.root);

  return { root: drawer.root, refresh, take, isOpen: () => drawer.open, toggle: () => (drawer.open = !drawer.open) };
}
