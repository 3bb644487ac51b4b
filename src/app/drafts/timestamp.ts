let latest = 0;

/** In milliseconds since 1970. Each is later than the last, also within one millisecond or if the clock is set back. */
export function nextTimestamp(): number {
  return (latest = Math.max(Date.now(), latest + 1));
}

/** Makes the next one later than `time`, which another page has stored. */
export function observeTimestamp(time: number): void {
  latest = Math.max(latest, time);
}
