import type { Widget } from '../panels/action-buttons.js';
import { element, setText } from '../panels/dom.js';
import { DIFFICULTY_CSS } from '../render/surface-levels.js';
import type { TrackDocument } from './track-document.js';

export function difficultyLegend(work: TrackDocument): Widget {
  const [caption, scale] = [element('p'), element('i')];
  scale.style.background = `linear-gradient(90deg, ${DIFFICULTY_CSS.join()})`;
  const ends = element('p', {}, element('span', {}, 'Easy'), element('span', {}, 'The board’s limit'));
  return {
    root: element('div', { class: 'glass editor-legend' }, caption, scale, ends),
    refresh: () => setText(caption, `Difficulty at ${work.speed} m/s`),
  };
}
