/** Places and gaps, as the page words them. */
import { element } from '../../panels/dom.js';
import { riderCss } from '../../render/palette.js';

const SUFFIXES = ['st', 'nd', 'rd'];

/** For the places that a race has. */
export function ordinal(place: number): string {
  return `${place}${SUFFIXES.at(place - 1) ?? 'th'}`;
}

export function formatInterval(seconds: number, sign: '+' | '−' = '+'): string {
  return `${sign}${seconds.toFixed(1)}`;
}

/** A rider's name, after a dot of its board's colour. */
export function riderTag(rider: number, name: string): HTMLElement {
  return element('span', { class: 'rider', style: `--color: ${riderCss(rider)}` }, name);
}
