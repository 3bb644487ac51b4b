/** Where a piece is at a time of the song, and how far a point is from it. */
import { cos, sin } from '../core/math/elementary.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import { TAU } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Piece } from './level.js';

export function pieceMoves(piece: Piece): boolean {
  return piece.sway !== undefined || piece.spin !== undefined;
}

export function piecePosition({ position, sway }: Piece, time: number): Vec3 {
  if (!sway) return position;
  return [position[0] + sway.reach * sin((TAU * (time - sway.time)) / sway.period), position[1], position[2]];
}

export function pieceYaw({ yaw = 0, spin }: Piece, time: number): number {
  return spin ? yaw + spin.rate * (time - spin.time) : yaw;
}

export function pieceRotation(piece: Piece, time: number): Quat {
  const yaw = pieceYaw(piece, time);
  const pitched = piece.pitch ? quat.fromAxisAngle(vec3.X, -piece.pitch) : quat.IDENTITY;
  return yaw === 0 ? pitched : quat.multiply(quat.fromAxisAngle(vec3.Y, yaw), pitched);
}

/** A point in the piece's own frame, where the piece fills ±`halfExtents`. */
export function toPieceFrame(piece: Piece, time: number, point: Vec3): Vec3 {
  const offset = vec3.sub(point, piecePosition(piece, time));
  return piece.pitch || piece.yaw || piece.spin ? quat.unrotate(pieceRotation(piece, time), offset) : offset;
}

/** From a point to the nearest point of the piece; 0 inside it. */
export function pieceDistance(piece: Piece, time: number, point: Vec3): number {
  const local = toPieceFrame(piece, time, point);
  const x = Math.max(0, Math.abs(local[0]) - piece.halfExtents[0]);
  const y = Math.max(0, Math.abs(local[1]) - piece.halfExtents[1]);
  const z = Math.max(0, Math.abs(local[2]) - piece.halfExtents[2]);
  return Math.sqrt(x * x + y * y + z * z);
}

/** The piece stays within this of its centre along Z, at all times. */
export function pieceDepth({ halfExtents: [x, y, z], pitch = 0, yaw = 0, spin }: Piece): number {
  const length = z * Math.abs(cos(pitch)) + y * Math.abs(sin(pitch));
  return spin ? Math.sqrt(x * x + length * length) : length * Math.abs(cos(yaw)) + x * Math.abs(sin(yaw));
}

/** The height of the lowest point of its top face. */
export function lowestTop({ position, halfExtents, pitch = 0 }: Piece): number {
  return position[1] + halfExtents[1] * cos(pitch) - halfExtents[2] * Math.abs(sin(pitch));
}
