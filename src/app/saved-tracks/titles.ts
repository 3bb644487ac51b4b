/** Titles and names for a person's tracks. */
import type { TrackFile } from '../../track/track-file.js';

/** In UTF-16 units, as a track file counts them. */
export const MAX_TITLE = 80;

/** Never leaves half of a surrogate pair. */
export function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Surrogate}$/u, '');
}

function stemOf(title: string): string {
  return title.replace(/ \d{1,3}$/, '');
}

/** `title`, or else the first of `title 2`, `title 3` and so on that is not taken. */
export function freeTitle(title: string, taken: readonly string[]): string {
  const stem = stemOf(title);
  let free = cut(title, MAX_TITLE);
  for (let number = 2; taken.includes(free); number++) free = `${cut(stem, MAX_TITLE - ` ${number}`.length)} ${number}`;
  return free;
}

/** Whether `freeTitle` could have made `title` of `original`. */
export function isNumberedAfter(title: string, original: string): boolean {
  const suffix = / \d+$/.exec(title)?.[0];
  return suffix !== undefined && title === cut(stemOf(original), MAX_TITLE - suffix.length) + suffix;
}

/** The name follows the title, since recordings and the command call a track by its name. */
export function retitled(file: TrackFile, title: string): TrackFile {
  if (title === file.title) return file;
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['track'];
  return { ...file, title, name: cut(words.join('-'), MAX_TITLE) };
}
