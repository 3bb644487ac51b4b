/** During a time trial, a recording that is dropped or opened is raced and not played. */

let taker: { readonly wanted: () => boolean; readonly take: (file: File) => void } | null = null;

export function takeRecordingsWhile(wanted: () => boolean, take: (file: File) => void): void {
  taker = { wanted, take };
}

/** Returns whether the trial took it. */
export function offerAsRival(file: File): boolean {
  if (!taker?.wanted()) return false;
  taker.take(file);
  return true;
}
