/** Compares the leader of a run with its twin, through every command, rewind and restart. */
import type { DriveSession } from '../../drive/drive-session.js';
import { KEYFRAME_INTERVAL, REWIND_STEPS } from '../../drive/rewind/timeline.js';
import type { DriveRun } from '../../drive/run/drive-run.js';
import type { Hit } from '../../physics/world.js';
import type { TwinSide } from './side.js';
import { TwinMonitor } from './twin-monitor.js';

/** It lasts as long as the run. */
export function monitorRun(run: DriveRun): TwinMonitor {
  const monitor = new TwinMonitor(REWIND_STEPS + KEYFRAME_INTERVAL);
  run.observe({
    onStep(_, step) {
      const { leader, twin, stepMilliseconds: times } = run;
      if (twin) monitor.record(step, sideOf(leader, times.leader), sideOf(twin, times.twin));
    },
    onCommand: ({ type }) => (type === 'reset' || type === 'sync' || type === 'twin') && monitor.clearDivergence(),
    onRewind: (step) => monitor.rewind(step),
    onRestart: () => monitor.clear(),
  });
  return monitor;
}

function sideOf(drive: DriveSession, stepMilliseconds: number): TwinSide {
  const { world, body, rideHeight } = drive;
  return { world, body, rideHeight, stepMilliseconds, surface: () => surfaceUnderRays(drive) };
}

/** A ray's reading does not say what it hit, so the rays are cast again and the nearest hit is taken. */
function surfaceUnderRays({ board, body, world }: DriveSession): Hit | null {
  const hits = (board?.rays ?? []).flatMap(
    ({ origin, direction, length }) => world.raycast(origin, direction, length, { ignore: body }) ?? [],
  );
  return hits.toSorted((a, b) => a.distance - b.distance).at(0) ?? null;
}
