/** How hard a rival tries. All of it is restraint in the inputs: every board has the same tuning. */
import { withinPeriod } from '../../core/math/scalar.js';

export const STRENGTHS = ['easy', 'medium', 'hard'] as const;
export type Strength = (typeof STRENGTHS)[number];

export interface RacingStyle {
  /** The most throttle and boost that it uses. */
  readonly throttle: number;
  readonly boost: number;
  /** The share of the board's cornering and braking that it plans on. The rest is for corrections and for passing. */
  readonly commitment: number;
  /** What its speed on a straight is multiplied by. */
  readonly pace: number;
  /** In m/s: what it holds on a straight, if not what its throttle and boost give. */
  readonly speed: number | null;
}

const STYLES: Readonly<Record<Strength, Omit<RacingStyle, 'pace' | 'speed'>>> = {
  easy: { throttle: 0.82, boost: 0, commitment: 0.5 },
  medium: { throttle: 1, boost: 0.25, commitment: 0.65 },
  hard: { throttle: 1, boost: 1, commitment: 0.82 },
};

/** The slowest rival of one strength is this much slower than the fastest, so that a field does not run as a train. */
const SPREAD = 0.08;
/** Multiples of it fall evenly over a range, however many are taken. */
const GOLDEN_RATIO = 0.618;

/** `rival` is the rival's number. With none, the style is the best of its strength. */
export function racingStyle(strength: Strength, rival?: number): RacingStyle {
  const { throttle, boost, commitment } = STYLES[strength];
  const pace = rival === undefined ? 1 : 1 - SPREAD * withinPeriod((rival + 1) * GOLDEN_RATIO, 1);
  return { throttle, boost, commitment: commitment * pace, pace, speed: null };
}
