/** The board and the ball behind one face, so that a session treats them alike. */
import { frameRotation } from '../camera/view-frame.js';
import type { ViewFrame } from '../camera/view-frame.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { refuse } from '../core/checks.js';
import type { Body, BodyState, World } from '../physics/world.js';
import type { Station, Track } from '../track/track.js';
import type { Controls } from '../vehicles/board-input.js';
import { createBoardController } from '../vehicles/board/hover-board.js';
import type { BoardController, BoardMemory, HoverBoard } from '../vehicles/board/hover-board.js';
import { addBallBody, BALL_RADIUS, newBallMemory, RollingBall } from '../vehicles/ball/rolling-ball.js';
import type { BallMemory } from '../vehicles/ball/rolling-ball.js';
import type { Tuning } from '../vehicles/board/tuning.js';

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
  /** Whether it has been falling for too long, with nothing to land on. */
  lost(): boolean;
  update(controls: Controls, dt: number): void;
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
  return boardVehicle(createBoardController(world, { position, rotation: frameRotation(frame), velocity, tuning }));
}

/** A point of the surface, and the way to face there. */
export type SurfacePlace = Pick<Station, 'position' | 'forward' | 'up'>;

export function restingFrame(kind: VehicleKind, tuning: Tuning, { position, forward, up }: SurfacePlace): ViewFrame {
  return { position: vec3.addScaled(position, up, restingHeight(kind, tuning)), forward, up, velocity: vec3.ZERO };
}

export function addAtStart(world: World, { start }: Track, kind: VehicleKind, tuning: Tuning): Vehicle {
  const [forward, up] = [quat.rotate(start.rotation, vec3.Z), quat.rotate(start.rotation, vec3.Y)];
  return addVehicle(world, kind, restingFrame(kind, tuning, { position: start.position, forward, up }), tuning);
}

/** Puts a vehicle down at rest. It keeps its body, so a respawn on one solver alone leaves the ids of both in step. */
export function moveVehicle(world: World, { kind, body }: Vehicle, frame: ViewFrame, tuning: Tuning): Vehicle {
  body.setPose(frame.position, frameRotation(frame));
  body.setVelocity(vec3.ZERO);
  body.setAngularVelocity(vec3.ZERO);
  if (kind === 'ball') return ballVehicle(new RollingBall(world, body, newBallMemory(frame.forward, frame.up)));
  return boardVehicle(createBoardController(world, { body, tuning }));
}

/** Puts a saved controller in charge of a body that a snapshot has brought into `world`. */
export function resumeVehicle(world: World, saved: SavedVehicle): Vehicle {
  const body = world.getBody(saved.id) ?? refuse('the vehicle', 'a body of this world', saved.id);
  if (saved.kind === 'ball') return ballVehicle(new RollingBall(world, body, saved.memory));
  const board = createBoardController(world, { body });
  board.load(saved.memory);
  return boardVehicle(board);
}

/** Lets a board ride round the square corners of a track that has them. */
export function allowCorners(board: Pick<HoverBoard, 'tuning' | 'setTuning'>, { sharpestCorner = 0 }: Track): void {
  if (board.tuning.maxCorner < sharpestCorner) board.setTuning({ maxCorner: sharpestCorner });
}

export function frameOf({ position, rotation, velocity }: BodyState): ViewFrame {
  return { position, forward: quat.rotate(rotation, vec3.Z), up: quat.rotate(rotation, vec3.Y), velocity };
}

function boardVehicle(board: BoardController): Vehicle {
  const { body } = board;
  let lost = false;
  // The board knows when it is lost. Where it goes is left to the session, which knows the route.
  board.findRespawn = () => {
    lost = true;
    return null;
  };
  return {
    kind: 'board',
    body,
    board,
    frame: () => frameOf(body),
    height: () => board.rideHeight,
    airTime: () => board.airTime,
    lost: () => lost,
    update: (controls, dt) => board.control(controls, dt),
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
    lost: () => ball.lost,
    update: (controls, dt) => ball.control(controls, dt),
    save: () => ({ kind: 'ball', id: body.id, memory: ball.memory }),
  };
}
