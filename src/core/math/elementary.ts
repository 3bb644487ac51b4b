/**
 * Elementary functions built from +, -, *, / and sqrt, which IEEE 754 fixes to the last bit. The ones on `Math` differ
 * between JavaScript engines, and one differing bit sends a replay elsewhere. Each is good to about 1e-15.
 */

const HALF_PI = Math.PI / 2;
// Each constant is split so that a whole multiple of its short head is exact.
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_TAIL = 6.077100506506192e-11;
const LN2_HEAD = 0.6931471803691238;
const LN2_TAIL = 1.9082149292705877e-10;

/** sin(x + quarterTurns * pi/2), by the Taylor series about the nearest multiple of pi/2. */
function shiftedSine(x: number, quarterTurns: number): number {
  const nearest = Math.round(x / HALF_PI);
  const r = x - nearest * HALF_PI_HEAD - nearest * HALF_PI_TAIL;
  const quadrant = (nearest + quarterTurns) & 3;
  const isCosine = (quadrant & 1) === 1;
  let sum = 1;
  for (let k = isCosine ? 16 : 17; k > 1; k -= 2) sum = 1 - (sum * r * r) / (k * (k - 1));
  const value = isCosine ? sum : sum * r;
  return quadrant < 2 ? value : -value;
}

export function sin(x: number): number {
  return shiftedSine(x, 0);
}

export function cos(x: number): number {
  return shiftedSine(x, 1);
}

export function tan(x: number): number {
  return sin(x) / cos(x);
}

/** atan on [0, 1]: halve the angle twice, then sum the series. */
function smallArctangent(x: number): number {
  const half = x / (1 + Math.sqrt(1 + x * x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let k = 23; k > 0; k -= 2) sum = 1 / k - sum * quarter * quarter;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0 && run === 0) return 0;
  const acute = rise <= run ? smallArctangent(rise / run) : HALF_PI - smallArctangent(run / rise);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** Arguments that rounding has pushed past 1 are taken as 1. */
export function asin(x: number): number {
  return atan2(x, Math.sqrt(Math.max(0, (1 - x) * (1 + x))));
}

export function acos(x: number): number {
  return atan2(Math.sqrt(Math.max(0, (1 - x) * (1 + x))), x);
}

export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  // Above this the power of two would overflow before the result does.
  if (x > 709) return Math.E * exp(x - 1);
  const doublings = Math.round(x / Math.LN2);
  const r = x - doublings * LN2_HEAD - doublings * LN2_TAIL;
  let value = 1;
  for (let k = 14; k > 0; k--) value = 1 + (value * r) / k;
  let factor = doublings < 0 ? 0.5 : 2;
  for (let bits = Math.abs(doublings); bits > 0; bits >>= 1, factor *= factor) if (bits & 1) value *= factor;
  return value;
}

/** Unlike `Math.hypot`, it takes no care over squares that overflow. */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
