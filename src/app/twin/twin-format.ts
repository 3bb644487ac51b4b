import type { Touch } from '../../compare/twin/side.js';
import { DIVERGENCE_THRESHOLD } from '../../compare/twin/twin-monitor.js';
import type { Divergence } from '../../compare/twin/twin-monitor.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';

/** Twins part by micrometres and end up a lap apart, so a gap is given in the unit that suits it. */
export function formatGap(metres: number): string {
  if (metres >= 0.9995) return `${metres.toFixed(metres < 99.995 ? 2 : 0)} m`;
  return `${(1000 * metres).toFixed(metres < 0.009995 ? 2 : 0)} mm`;
}

export function toDegrees(radians: number): number {
  return (radians * 180) / Math.PI;
}

function describeTouch(touch: Touch | null): string {
  if (!touch) return 'in the air';
  if (touch.kind === 'surface') return `hovering over “${touch.name}” without contact`;
  return `touching “${touch.name}” with an impulse of ${touch.impulse.toFixed(touch.impulse < 100 ? 1 : 0)} N s`;
}

/** When two runs parted and what each was touching, or what would count as parting. `dt` is a step in seconds. */
export function describeDivergence(divergence: Divergence | null, dt: number): string {
  const gap = ({ distance, angle }: Pick<Divergence, 'distance' | 'angle'>): string[] => [
    formatGap(distance),
    `${toDegrees(angle).toFixed(1)}°`,
  ];
  if (!divergence)
    return `No divergence yet. It is marked once the two are ${gap(DIVERGENCE_THRESHOLD).join(' or ')} apart.`;
  const [custom, havok] = [describeTouch(divergence.touches.custom), describeTouch(divergence.touches.havok)];
  const contact =
    custom === havok
      ? `Both were ${custom}.`
      : `${SOLVER_LABELS.custom} was ${custom}. ${SOLVER_LABELS.havok} was ${havok}.`;
  return `First diverged at ${(divergence.step * dt).toFixed(2)} s, by ${gap(divergence).join(' and ')}. ${contact}`;
}
