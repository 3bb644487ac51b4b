import type { CompoundChild } from '../../shape.js';
import { Neighbours } from '../broad/neighbours.js';
import { Piece } from './piece.js';
import type { RigidBody } from './rigid-body.js';

/** A piece of a body in the world. The broad phase pairs parts, so a compound needs no tree of its own. */
export class Part extends Piece {
  /** Its number in the broad phase. */
  proxy = -1;
  /** How much nearer than its straight motion says it could come to anything in this step. */
  slack = 0;
  readonly neighbours = new Neighbours();
  /** Its loose box has changed, and its neighbours are yet to be found. */
  isUnlinked = false;

  constructor(
    readonly body: RigidBody,
    readonly child: number,
    placement: CompoundChild,
  ) {
    super(placement, body.frame, body.definition.centerOfMass);
    this.slack = this.margin;
  }
}
