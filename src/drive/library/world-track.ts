/** `createTrack` and `createAutopilot`, on a `World`. */
import { refuse } from '../../core/checks.js';
import type { Body, World } from '../../physics/world.js';
import { addTrack, moveProps } from '../../track/track-bodies.js';
import type { BoardInput } from '../../vehicles/board-input.js';
import type { HoverBoard } from '../../vehicles/board/hover-board.js';
import type { Placement } from '../../vehicles/board/respawn.js';
import { pilotOn } from './circuit-pilot.js';
import type { AutopilotOptions, AutopilotRoute } from './circuit-pilot.js';
import { Circuit } from './circuit.js';
import type { BoardAccess, RaceTrack, TrackOptions } from './circuit.js';
import { trackFrom } from './track-source.js';
import type { TrackSource } from './track-source.js';

export interface WorldTrack extends RaceTrack<HoverBoard, Placement> {
  /** Its surfaces, and then its props. */
  readonly bodies: readonly Body[];
}

export interface Autopilot {
  /** What to give the board's next `update`. */
  input(): BoardInput;
}

const WORLD_BOARDS: BoardAccess<HoverBoard> = {
  controllerOf: (board) =>
    typeof board?.maxYawRate === 'function' ? board : refuse('board', 'what `createHoverBoard(world)` returns', board),
  isGone: ({ body }) => body.removed,
};

/** Builds a track in a world. It counts the laps of the boards that are added to it, and ranks them. */
export function createTrack(world: World, source: TrackSource, options: TrackOptions = {}): WorldTrack {
  if (typeof world?.addBody !== 'function') refuse('world', 'what `await createWorld()` returns', world);
  const circuit = new Circuit(trackFrom(source), WORLD_BOARDS, options);
  const { surfaces, props } = addTrack(world, circuit.track);
  const bodies = [...surfaces, ...props];
  const track = circuit.expose(
    {
      grid: (slot) => circuit.grid(slot),
      dispose: () => bodies.forEach((body) => body.removed || world.removeBody(body)),
    },
    (time, dt) => moveProps(circuit.track, (index) => props[index], time, dt),
  );
  return Object.assign(track, { bodies });
}

/** Races a board along a route, round the other boards on it. It adds the board to the route's track. */
export function createAutopilot(board: HoverBoard, route: AutopilotRoute, options: AutopilotOptions = {}): Autopilot {
  return { input: pilotOn(board, route, WORLD_BOARDS, options) };
}
