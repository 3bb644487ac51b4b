import { required } from '../panels/dom.js';
import type { Screen } from './framing.js';

/** The size of the view, and the part of it that `area`, which no panel covers, takes up. */
export function measureScreen(area: HTMLElement): Screen {
  const { x, y, width, height } = required('view').getBoundingClientRect();
  const { left, top, right, bottom } = area.getBoundingClientRect();
  // A tiny window may leave nothing free.
  const roomy = right > left && bottom > top;
  const free = { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
  return { width, height, free: roomy ? free : { left: 0, top: 0, right: width, bottom: height } };
}
