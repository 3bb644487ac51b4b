/** What every order works on, and what it reports. */
import { hypot } from '../../core/math/elementary.js';
import type { Mover } from '../movement/mover.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import type { Target } from '../world/reach.js';
import type { Unit } from '../world/unit.js';

/** Game time that one tick covers. */
export const TICK_SECONDS = 1 / 30;

export function ticksOf(seconds: number): number {
  return Math.round(seconds / TICK_SECONDS);
}

export type Resource = 'gold' | 'wood';
export type Stock = Record<Resource, number>;

/** Each event has the place where it happened: for a hit, the target's. */
export type CrowdEvent = { readonly x: number; readonly y: number } & (
  | { readonly type: 'hit'; readonly attacker: number; readonly target: number; readonly damage: number }
  | { readonly type: 'area'; readonly radius: number; readonly targets: readonly number[] }
  | { readonly type: 'mine'; readonly id: number; readonly by: number }
  | { readonly type: 'death'; readonly id: number }
  | { readonly type: 'delivery'; readonly id: number; readonly resource: Resource; readonly amount: number }
  | { readonly type: 'stall'; readonly id: number }
);

export type Activity = 'chasing' | 'attacking' | 'fetching' | 'waiting' | 'mining' | 'chopping' | 'returning';

export interface OrderContext {
  readonly world: CrowdWorld;
  readonly mover: Mover;
  /** Ticks so far. */
  now: number;
  /** Since the end of the last tick. */
  events: CrowdEvent[];
}

/** An order that takes more than a walk. */
export interface Task {
  readonly unit: Unit;
  readonly activity: Activity;
  /** One tick of it. False when it is over. */
  advance(): boolean;
  /** Gives back whatever it holds. */
  end?(): void;
}

export function hurt({ world, mover, events }: OrderContext, target: Target, damage: number): void {
  target.health = Math.max(target.health - damage, 0);
  if (target.health > 0 || !world.has(target)) return;
  if (target.type === 'unit') mover.stop(target.id);
  world.remove(target);
  events.push({ type: 'death', id: target.id, x: target.x, y: target.y });
}

export function face(unit: Unit, target: Target): void {
  const [dx, dy] = [target.x - unit.x, target.y - unit.y];
  const distance = hypot(dx, dy);
  if (distance === 0) return;
  unit.facingX = dx / distance;
  unit.facingY = dy / distance;
}
