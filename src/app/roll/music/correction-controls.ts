/** Half, double, tap and offset: what a person can do about beats that were found wrongly. */
import { InputError } from '../../../core/input-error.js';
import { MAX_OFFSET } from '../../../runner/levels/level-file.js';
import { DOUBTFUL_CONFIDENCE, MIN_TAPS } from '../../../runner/music/analysis/index.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element, setText } from '../../panels/dom.js';
import { numberRow } from './number-row.js';
import { asFound, doubled, halved, tapped } from './own-song.js';
import type { Correction } from './own-song.js';
import type { Preview } from './preview.js';
import type { SongSelection } from './song-selection.js';

const MAX_MILLISECONDS = 1000 * MAX_OFFSET;
/** In milliseconds. The taps are taken once they have stopped for this long. */
const TAPS_END = 1600;

export interface CorrectionParts {
  readonly selection: SongSelection;
  readonly preview: Preview;
  readonly playhead: () => number;
  /** Runs a change, and shows its refusal. */
  readonly attempt: (change: () => void) => void;
}

export function createCorrectionControls({ selection, preview, playhead, attempt }: CorrectionParts): Widget {
  const correct = (correction: Correction): void => attempt(() => selection.correct(correction));
  let taps: number[] = [];
  let timer = 0;

  function tap({ timeStamp }: Event): void {
    // There is nothing to tap to until the song plays.
    if (!preview.active) return preview.playFrom(playhead());
    const { song } = selection;
    preview.clicks = false;
    taps.push(preview.timeAt(timeStamp));
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      const run = taps;
      [taps, preview.clicks] = [[], true];
      if (selection.song === song) correct((own) => tapped(own, run));
    }, TAPS_END);
  }

  // A tap is the press. A click comes with the release, a varying time later.
  const tapper = element('button', { class: 'chip', type: 'button' }, 'Tap');
  tapper.addEventListener('pointerdown', tap);
  tapper.addEventListener('keydown', (event) => {
    if ((event.code === 'Space' || event.code === 'Enter') && !event.repeat) tap(event);
  });

  const offset = numberRow({
    label: 'Offset, ms',
    range: [-MAX_MILLISECONDS, MAX_MILLISECONDS, 5],
    get: () => Math.round(1000 * (selection.own?.offset ?? 0)),
    set: (milliseconds) =>
      correct((own) => {
        if (Math.abs(milliseconds) <= MAX_MILLISECONDS) return { ...own, offset: milliseconds / 1000 };
        throw new InputError(
          `the offset must be from ${-MAX_MILLISECONDS} to ${MAX_MILLISECONDS} ms, not ${milliseconds}`,
        );
      }),
  });
  const chips = element(
    'div',
    { class: 'choices', role: 'group', 'aria-label': 'Correct the beats' },
    button('chip', ['Half'], () => correct(halved)),
    button('chip', ['Double'], () => correct(doubled)),
    tapper,
    button('chip', ['Reset'], () => correct(asFound)),
  );
  const advice = element('p', { class: 'note', role: 'status' });

  function adviceText(): string {
    if (taps.length >= MIN_TAPS) return `${taps.length} taps. More are better; stop to use them.`;
    if (taps.length > 0) return `Keep tapping on the beat: ${taps.length} of at least ${MIN_TAPS}.`;
    const { own } = selection;
    const doubtful = own && !selection.song.corrected && own.grid.confidence < DOUBTFUL_CONFIDENCE;
    return `${doubtful ? 'The beat is hard to make out. ' : ''}Listen, and correct the clicks if they miss the beat.`;
  }

  return {
    root: element('div', { class: 'rows' }, chips, offset.root, advice),
    refresh() {
      offset.refresh();
      setText(advice, adviceText());
    },
  };
}
