import type { CompoundChild } from '../../shape.js';
import { Piece } from './piece.js';
import type { RigidBody } from './rigid-body.js';

/** A piece of a body in the world. The broad phase pairs parts, so a compound needs no tree of its own. */
export class Part extends Piece {
  /** Its number in the broad phase. */
  proxy = -1;
  /** How much nearer than its straight motion says it could come to anything in this step. */
  slack = 0;
  /** For a dynamic part, those whose loose boxes meet its own, in order of body id and child number. */
  readonly neighbours: Part[] = [];
  neighbourCount = 0;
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

  /** Keeps the order, and ignores a part that is there already. */
  addNeighbour(other: Part): void {
    const { neighbours } = this;
    let place = this.neighbourCount;
    while (place > 0 && other.comesBefore(neighbours[place - 1])) place--;
    for (let i = place - 1; i >= 0 && !neighbours[i].comesBefore(other); i--) if (neighbours[i] === other) return;
    for (let i = this.neighbourCount++; i > place; i--) neighbours[i] = neighbours[i - 1];
    neighbours[place] = other;
  }

  dropNeighbour(index: number): void {
    const { neighbours } = this;
    this.neighbourCount--;
    for (let i = index; i < this.neighbourCount; i++) neighbours[i] = neighbours[i + 1];
  }

  comesBefore(other: Part): boolean {
    return this.body.id === other.body.id ? this.child < other.child : this.body.id < other.body.id;
  }
}
