/** Times and verdicts, as the page words them. */
import { AID_LABELS } from '../../../drive/trial/aids.js';
import type { Aid } from '../../../drive/trial/aids.js';
import type { Medal } from '../../../drive/trial/medals.js';
import { formatLap } from '../lap-format.js';

export const MEDAL_LABELS: Readonly<Record<Medal, string>> = { gold: 'Gold', silver: 'Silver', bronze: 'Bronze' };

/** To the millisecond: 1:07.250. */
export function formatTime(seconds: number): string {
  return formatLap(seconds, 3);
}

/** Always signed, so that colour is not all that tells ahead from behind. */
export function formatGap(seconds: number): string {
  const size = Math.abs(seconds).toFixed(3);
  return `${Number(size) === 0 ? '±' : seconds < 0 ? '−' : '+'}${size}`;
}

/** The line comes after the last checkpoint. */
export function gateName(index: number, checkpoints: number): string {
  return index < checkpoints ? `Checkpoint ${index + 1}` : 'Finish';
}

export function helpedBy(aids: readonly Aid[]): string {
  return `Helped by ${new Intl.ListFormat('en-GB').format(aids.map((aid) => AID_LABELS[aid]))}`;
}
