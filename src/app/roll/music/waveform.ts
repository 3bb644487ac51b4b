/** The song as a picture: a close view round the playhead with its beats, over the whole song, which also seeks. */
import { clamp } from '../../../core/math/scalar.js';
import type { Widget } from '../../panels/action-buttons.js';
import { element, setAttribute } from '../../panels/dom.js';
import { nextBeat } from './song.js';
import type { Song, Sound } from './song.js';

/** In seconds. Across 300 pixels, a beat that is 30 ms out shows as two or three. */
const CLOSE_SPAN = 3.5;
/** Where the playhead stands in the close view, as a share of its width. */
const PLAYHEAD_AT = 0.3;
const COLORS = { wave: '#7f8fc4', played: '#4a5688', beat: '#ff7ad9', playhead: '#f1f5ff' };

export interface WaveformSource {
  song(): Song;
  sound(): Sound | null;
  playhead(): number;
  seek(time: number): void;
}

/** As in `3:07`. */
export function clockTime(seconds: number): string {
  const whole = Math.floor(Math.max(0, seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** The mean of the peaks from `from` to `to` seconds. Over a long stretch their greatest would be 1 throughout. */
function levelBetween({ peaks, buffer }: Sound, from: number, to: number): number {
  const [first, last] = [from, to].map((time) => Math.floor((time / buffer.duration) * peaks.length));
  let sum = 0;
  for (let i = first; i <= last; i++) sum += peaks[i] ?? 0;
  return sum / (last - first + 1);
}

interface View {
  readonly start: number;
  readonly span: number;
  readonly beats: readonly number[];
}

function draw(canvas: HTMLCanvasElement, sound: Sound | null, playhead: number, { start, span, beats }: View): void {
  const pixel = Math.max(1, Math.round(devicePixelRatio));
  const [width, height] = [canvas.clientWidth * pixel, canvas.clientHeight * pixel];
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  const pen = canvas.getContext('2d');
  if (!pen || width === 0) return;
  pen.clearRect(0, 0, width, height);

  // Columns keep to a fixed grid of times, or the wave would shimmer as it scrolls.
  const column = span / width;
  const origin = Math.round(start / column);
  for (let x = 0; x < width; x++) {
    const time = (origin + x) * column;
    const reach = sound ? levelBetween(sound, time, time + column) * height * 0.46 : 0;
    pen.fillStyle = time < playhead ? COLORS.played : COLORS.wave;
    pen.fillRect(x, height / 2 - reach, 1, 2 * reach);
  }
  const mark = (time: number, thickness: number, length: number): void =>
    pen.fillRect(Math.round(time / column - origin - (thickness * pixel) / 2), 0, thickness * pixel, length);
  pen.fillStyle = COLORS.beat;
  for (let i = nextBeat(beats, start); beats[i] < start + span; i++) {
    mark(beats[i], 1, height);
    mark(beats[i], 5, 4 * pixel);
  }
  pen.fillStyle = COLORS.playhead;
  mark(playhead, 2, height);
}

export function createWaveform(source: WaveformSource): Widget {
  const close = element('canvas', {
    class: 'close',
    role: 'img',
    'aria-label': 'The waveform, with a line on each beat',
  });
  const whole = element('canvas', { 'aria-hidden': 'true' });
  const place = element('input', { type: 'range', min: '0', step: '1', 'aria-label': 'Listen from' });
  place.addEventListener('input', () => source.seek(place.valueAsNumber));
  let drawn: readonly unknown[] = [];

  return {
    root: element('div', { class: 'waveform' }, close, element('div', { class: 'whole' }, whole, place)),
    refresh() {
      const [song, sound] = [source.song(), source.sound()];
      const playhead = clamp(source.playhead(), 0, song.duration);
      const wanted = [song, sound, playhead, close.clientWidth];
      if (wanted.every((value, i) => value === drawn[i])) return;
      drawn = wanted;
      draw(close, sound, playhead, { start: playhead - PLAYHEAD_AT * CLOSE_SPAN, span: CLOSE_SPAN, beats: song.beats });
      draw(whole, sound, playhead, { start: 0, span: song.duration, beats: [] });
      setAttribute(place, 'max', String(Math.floor(song.duration)));
      setAttribute(place, 'aria-valuetext', clockTime(playhead));
      place.valueAsNumber = Math.floor(playhead);
    },
  };
}
