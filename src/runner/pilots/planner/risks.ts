/**
 * What a path costs. The unit is one tick spent on the very edge of a platform. A risk is 0 at a safe margin
 * and grows with the square of the shortfall, so the cheapest path keeps to the middle of whatever room there is.
 */

export const COST = {
  /** A tick over the very side of a platform. */
  edge: 1,
  /** A tick of grazing an obstacle. */
  obstacle: 4,
  /** Taking off from the very end of a platform, or landing on its very start. */
  ledge: 12,
  /** For each m/s of forward speed that an impact takes: it puts the ball off the beat, and is hard to predict. */
  bump: 6,
  /** A tick in the air without having jumped. */
  falling: 0.3,
  jump: 10,
  /** A tick of full steering. */
  steer: 0.12,
  gem: -1.5,
  /** A fall or a crash, and each tick that it comes before the end of the look-ahead. */
  loss: 10_000,
  lostTick: 100,
} as const;

export const SAFE_MARGIN = {
  /** In metres from the ball's centre to a platform's side. */
  edge: 1.2,
  /** In metres of air between the ball and an obstacle. */
  obstacle: 0.6,
  /** In metres from the ball's centre to a pad's side. */
  pad: 0.6,
  /** In seconds of travel from a take-off to the platform's end. */
  takeOff: 0.1,
  /** Likewise from the platform's start to a landing, for each m/s of the impact. */
  landing: 0.03,
} as const;

/** 1 at no margin. Beyond that it grows in a straight line, which points the way back. */
export function risk(margin: number, safeMargin: number): number {
  const shortfall = margin < safeMargin ? 1 - margin / safeMargin : 0;
  return shortfall > 1 ? shortfall : shortfall * shortfall;
}
