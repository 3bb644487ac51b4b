/** The learning curve, as text. */
import type { RoundResult } from '../runner/pilots/neural/training.js';
import { formatTable } from './report.js';

const MAX_ROWS = 20;
/** Characters of bar for each doubling of the beats survived. */
const BAR_PER_DOUBLING = 4;

/** With no loss at all, the beats played are the least that the figure can be. */
export function beatsPerLoss(rounds: readonly RoundResult[]): number {
  const beats = rounds.reduce((sum, round) => sum + round.beats, 0);
  const losses = rounds.reduce((sum, round) => sum + round.losses, 0);
  return beats / Math.max(1, losses);
}

export function formatCurve(curve: readonly RoundResult[]): string {
  const span = Math.ceil(curve.length / MAX_ROWS);
  const rows = [['Rounds', 'Beats a loss', '(log scale)']];
  for (let first = 0; first < curve.length; first += span) {
    const rounds = curve.slice(first, first + span);
    const beats = beatsPerLoss(rounds);
    const label = rounds.length === 1 ? `${first + 1}` : `${first + 1}-${first + rounds.length}`;
    rows.push([label, beats.toFixed(1), '#'.repeat(Math.round(BAR_PER_DOUBLING * Math.log2(1 + beats)))]);
  }
  return formatTable(rows);
}
