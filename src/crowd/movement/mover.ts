/** What the rest of the crowd sees of movement. `new Movement(world)` in `movement.ts` is the implementation. */

export interface Point {
  readonly x: number;
  readonly y: number;
}

/**
 * `stuck` units still have their order and keep trying. `arrived` ones have reached the goal or their place in the group
 * round it, and make way for units of their owner. `unreachable` ones have come to rest at the nearest point that they can reach.
 */
export type MoveState = 'idle' | 'holding' | 'moving' | 'stuck' | 'arrived' | 'unreachable';

/** Something to walk up to. It is read again on every tick, so a live unit will do for `at`. */
export interface Approach {
  readonly at: Point;
  /** Whether the unit is near enough now, such as within attack range. */
  reached(): boolean;
}

/** What stands in a unit's way: the lower left corner of a closed cell, or another unit. */
export type Obstacle =
  | { readonly kind: 'cell'; readonly x: number; readonly y: number }
  | { readonly kind: 'unit'; readonly id: number };

export type MoveShape = 'squares' | 'circles';

export interface Mover {
  /** Whether units stop each other with their pathing squares or with their true circles. */
  shape: MoveShape;
  /** Sends the units as one group, which spreads round the point and comes to rest. */
  move(ids: readonly number[], goal: Point): void;
  /** The unit is `arrived` as soon as the target is reached. */
  approach(id: number, target: Approach): void;
  /** Makes the unit `idle`: it stands where it is, unless group separation moves it. */
  stop(id: number): void;
  /** Makes the unit `holding`: nothing moves it. For units that fight or work, too. */
  hold(id: number): void;
  tick(seconds: number): void;
  stateOf(id: number): MoveState;
  /** The way ahead, from the unit's position on. Empty without an order. */
  pathOf(id: number): Point[];
  /** What touches a `stuck` or `unreachable` unit and stops it. Empty in the other states. */
  obstaclesOf(id: number): Obstacle[];
}
