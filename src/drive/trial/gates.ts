/** Judges one lap: the gates in order, and then the line. Plain data in, plain data out. */
import { DRIVE_STEP } from '../drive-step.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { gateAt } from '../../track/checkpoints.js';
import type { Checkpoint, Track } from '../../track/track.js';

/** In metres past a gate's side: its ring is drawn up to 2.5 m out, and clipping the ring counts. */
const SIDE_MARGIN = 3;
/** In metres above or below a gate, on top of its reach. A fast jump goes well over the route. */
const HEIGHT_MARGIN = 20;
/** In metres along the route. A longer move in one step, at 1,200 m/s, is a leap to another part of it. */
const MAX_STRIDE = 10;

export type Circuit = Pick<Track, 'route' | 'checkpoints' | 'surfaces' | 'file'>;

/** A vehicle after one step. */
export interface Sighting {
  readonly position: Vec3;
  /** Metres along the route: negative behind the line, and starting again at each lap. */
  readonly lapDistance: number;
  /** Changes when the vehicle is put somewhere else. */
  readonly teleports: number;
}

export interface Progress {
  /** Seconds from the start to each gate passed so far. */
  readonly splits: readonly number[];
  /** The index of a gate that was left behind, where the line comes after the last. Going back through it mends that. */
  readonly missed: number | null;
  /** The lap's time, once the vehicle is round. It counts only if nothing is missed. */
  readonly time: number | null;
}

export const NO_PROGRESS: Progress = { splits: [], missed: null, time: null };

/** The progress after the lap's step number `step`, which took the vehicle from `before` to `after`. */
export function judgeStep(
  circuit: Circuit,
  progress: Progress,
  before: Sighting,
  after: Sighting,
  step: number,
): Progress {
  if (progress.time !== null) return progress;
  const { route, checkpoints } = circuit;
  const from = before.lapDistance;
  const to = after.lapDistance + (after.lapDistance < from - route.length / 2 ? route.length : 0);
  const driven = before.teleports === after.teleports && to - from <= MAX_STRIDE;
  const shareAt = (distance: number): number => (distance - from) / (to - from);
  const crosses = (distance: number): boolean => driven && from < distance && distance <= to;
  const timeAt = (distance: number): number => (step - 1 + shareAt(distance)) * DRIVE_STEP;
  const isThrough = (gate: Checkpoint): boolean =>
    isWithin(gate, reachOf(circuit, gate), vec3.lerp(before.position, after.position, shareAt(gate.distance)));

  let { splits } = progress;
  for (const gate of checkpoints.slice(splits.length)) {
    if (!crosses(gate.distance) || !isThrough(gate)) break;
    splits = [...splits, timeAt(gate.distance)];
  }
  const next = checkpoints.at(splits.length);
  if (crosses(route.length)) {
    const whole = !next && isThrough(gateAt(route, route.length));
    return { splits, missed: whole ? null : splits.length, time: timeAt(route.length) };
  }
  return { splits, missed: next && after.lapDistance >= next.distance ? splits.length : null, time: null };
}

/** The progress as it stood `seconds` into the lap. The next step finds a missed gate again. */
export function progressAt(progress: Progress, seconds: number): Progress {
  if (progress.time !== null && progress.time <= seconds) return progress;
  return { ...NO_PROGRESS, splits: progress.splits.filter((split) => split <= seconds) };
}

/**
 * In metres to either side. Where the route keeps to one side of a road, a gate's half width is that of the narrow
 * side. No part of a road is further from its route than its greatest width, so with that the whole road counts.
 */
function reachOf({ surfaces, file }: Circuit, { halfWidth }: Checkpoint): number {
  if (file?.course.type !== 'road') return halfWidth;
  const widths = [...surfaces, ...file.course.points].map(({ width }) => width ?? 0);
  return Math.max(halfWidth, ...widths);
}

function isWithin({ position, rotation }: Checkpoint, reach: number, point: Vec3): boolean {
  const [aside, above] = quat.unrotate(rotation, vec3.sub(point, position));
  return Math.abs(aside) <= reach + SIDE_MARGIN && Math.abs(above) <= reach + HEIGHT_MARGIN;
}
