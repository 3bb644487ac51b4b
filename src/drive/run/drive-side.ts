/** Steps a drive, and presents it as one side of a twin run. */
import type { Controls } from '../../vehicles/board-input.js';
import type { DriveSession } from '../drive-session.js';
import type { Hit } from '../../physics/world.js';
import type { TwinSide } from '../../compare/twin/side.js';

/** In milliseconds, from any origin. It only measures, and never changes a result. */
export type Clock = () => number;

export function stepSide(drive: DriveSession, input: Controls, clock: Clock): TwinSide {
  const start = clock();
  drive.step(input);
  const stepMilliseconds = clock() - start;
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
