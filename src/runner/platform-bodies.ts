import * as vec3 from '../core/math/vec3.js';
import type { Body, World } from '../physics/world.js';
import type { Piece } from './level.js';
import { FRICTION, STEP } from './motion.js';
import type { PieceIndex } from './piece-index.js';
import { pieceMoves, piecePosition, pieceRotation } from './piece-pose.js';

/** Keeps bodies for only the platforms near the ball, so a step costs the same in a level of any length. */
export class PlatformBodies {
  private readonly bodies = new Map<Piece, Body>();
  private near: readonly Piece[] = [];

  constructor(
    private world: World,
    private readonly index: PieceIndex,
  ) {}

  /** Call before each step, with the time at its start. */
  update(z: number, time: number): void {
    const near = this.index.at(z);
    if (near !== this.near) this.keepOnly(near, time);
    for (const piece of near) {
      const body = piece.sway && this.bodies.get(piece);
      // Aiming at the next pose, and not along the tangent, leaves no drift.
      if (body) body.setVelocity(vec3.scale(vec3.sub(piecePosition(piece, time + STEP), body.position), 1 / STEP));
    }
  }

  clear(): void {
    this.keepOnly([], 0);
  }

  /** Takes up the same bodies in a world that has restored a snapshot of the present one. */
  moveTo(world: World): void {
    this.world = world;
    for (const [piece, { id }] of this.bodies) this.bodies.set(piece, world.getBody(id)!);
  }

  private keepOnly(near: readonly Piece[], time: number): void {
    this.near = near;
    for (const [piece, body] of this.bodies) {
      if (near.includes(piece)) continue;
      this.world.removeBody(body);
      this.bodies.delete(piece);
    }
    for (const piece of near) {
      if (piece.kind === 'platform' && !this.bodies.has(piece)) this.bodies.set(piece, this.add(piece, time));
    }
  }

  private add(piece: Piece, time: number): Body {
    return this.world.addBody({
      name: 'platform',
      shape: { type: 'box', halfExtents: piece.halfExtents },
      motion: pieceMoves(piece) ? 'kinematic' : 'static',
      position: piecePosition(piece, time),
      rotation: pieceRotation(piece, time),
      angularVelocity: [0, piece.spin?.rate ?? 0, 0],
      friction: FRICTION,
    });
  }
}
