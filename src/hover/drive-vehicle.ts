/** The board and the ball behind one face, so that a session treats them alike. */
import { frameRotation } from '../camera/view-frame.js';
import type { ViewFrame } from '../camera/view-frame.js';
import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import type { Body, World } from '../physics/world.js';
import type { BoardInput } from './board-input.js';
import { createHoverBoard } from './hover-board.js';
import type { BoardMemory, HoverBoard } from './hover-board.js';
import { addBallBody, BALL_RADIUS, newBallMemory, RollingBall } from './rolling-ball.js';
import type { BallMemory } from './rolling-ball.js';
import type { Tuning } from './tuning.js';

export const VEHICLES = ['board', 'ball'] as const;
export type VehicleKind = (typeof VEHICLES)[number];

/** A controller's state, and the id of the body that it drives. */
export type SavedVehicle =
  | { readonly kind: 'board'; readonly id: number; readonly memory: BoardMemory }
  | { readonly kind: 'ball'; readonly id: number; readonly memory: BallMemory };

export interface Vehicle {
  readonly kind: VehicleKind;
  readonly body: Body;
  readonly board: HoverBoard | null;
  frame(): ViewFrame;
  /** Metres from its centre to the surface. */
  height(): number;
  /** Seconds since it left the surface; 0 while it is on one. */
  airTime(): number;
  update(input: BoardInput, dt: number): void;
  save(): SavedVehicle;
}

/** Metres from a resting vehicle's centre to the surface. */
export function restingHeight(kind: VehicleKind, tuning: Tuning): number {
  return kind === 'board' ? tuning.rideHeight : BALL_RADIUS;
}

export function addVehicle(world: World, kind: VehicleKind, frame: ViewFrame, tuning: Tuning): Vehicle {
  const { position, forward, up, velocity } = frame;
  if (kind === 'ball')
    return ballVehicle(new RollingBall(world, addBallBody(world, frame), newBallMemory(forward, up)));
  return boardVehicle(createHoverBoard(world, { position, rotation: frameRotation(frame), velocity, tuning }));
}

/** Puts a saved controller in charge of a body that a snapshot has brought into `world`. */
export function resumeVehicle(world: World, body: Body, saved: SavedVehicle): Vehicle {
  if (saved.kind === 'ball') return ballVehicle(new RollingBall(world, body, saved.memory));
  const board = createHoverBoard(world, { body });
  board.load(saved.memory);
  return boardVehicle(board);
}

function boardVehicle(board: HoverBoard): Vehicle {
  const { body } = board;
  // The session respawns both vehicles by one rule.
  board.findRespawn = () => null;
  return {
    kind: 'board',
    body,
    board,
    frame() {
      const { position, rotation, velocity } = body;
      return { position, forward: quat.rotate(rotation, vec3.Z), up: quat.rotate(rotation, vec3.Y), velocity };
    },
    height: () => board.rideHeight,
    airTime: () => board.airTime,
    update: (input, dt) => board.update(input, dt),
    save: () => ({ kind: 'board', id: body.id, memory: board.save() }),
  };
}

function ballVehicle(ball: RollingBall): Vehicle {
  const { body } = ball;
  return {
    kind: 'ball',
    body,
    board: null,
    frame: () => ({
      position: body.position,
      forward: ball.memory.heading,
      up: ball.memory.up,
      velocity: body.velocity,
    }),
    height: () => ball.memory.height,
    airTime: () => ball.memory.airTime,
    update: (input, dt) => ball.update(input, dt),
    save: () => ({ kind: 'ball', id: body.id, memory: ball.memory }),
  };
}
