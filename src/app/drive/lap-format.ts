/** As a stopwatch shows it: 1:07.25. */
export function formatLap(seconds: number, digits = 2): string {
  const perSecond = 10 ** digits;
  const ticks = Math.round(seconds * perSecond);
  const rest = ((ticks % (60 * perSecond)) / perSecond).toFixed(digits).padStart(digits + 3, '0');
  return `${Math.floor(ticks / (60 * perSecond))}:${rest}`;
}
