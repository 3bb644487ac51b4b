/** In pixels: the most that one wheel event counts for, and what it counts for if it comes in lines or pages. */
const WHEEL_NOTCH = 120;

/** Above 1 moves away. `rate` is the logarithm of the zoom for each pixel scrolled. */
export function wheelZoom({ deltaY, deltaMode }: WheelEvent, rate: number): number {
  const size = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? Math.min(Math.abs(deltaY), WHEEL_NOTCH) : WHEEL_NOTCH;
  return Math.exp(Math.sign(deltaY) * size * rate);
}
