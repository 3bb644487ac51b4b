import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { SolverBody } from './solver.js';
import type { Move } from './world.js';

interface Mover {
  live(): SolverBody;
}

/** `moveTo`, done by velocities, so that both solvers carry what lies on the body as they would at any velocity. */
export class KinematicMoves {
  private readonly moves = new Map<Mover, Move>();

  of(body: Mover): Move | undefined {
    return this.moves.size > 0 ? this.moves.get(body) : undefined;
  }

  set(body: Mover, move: Move | undefined): void {
    if (move) this.moves.set(body, move);
    else if (this.moves.size > 0) this.moves.delete(body);
  }

  /** Ends a move, and the velocity that came of it. */
  cancel(body: Mover): void {
    if (this.moves.size > 0 && this.moves.delete(body)) body.live().setVelocities(vec3.ZERO, vec3.ZERO);
  }

  beforeStep(dt: number): void {
    if (this.moves.size === 0) return;
    for (const [body, move] of this.moves) {
      if (move === 'arrived') {
        this.cancel(body);
        continue;
      }
      const inner = body.live();
      const turn = quat.turnBetween(inner.rotation, move.rotation);
      inner.setVelocities(vec3.scale(vec3.sub(move.position, inner.position), 1 / dt), vec3.scale(turn, 1 / dt));
      this.moves.set(body, 'arrived');
    }
  }
}
