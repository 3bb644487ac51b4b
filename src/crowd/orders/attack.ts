/** Walks into range of one target, and strikes it until it is gone or out of sight. */
import { UNIT_KINDS } from '../rules/catalogue.js';
import { attackReaches, type Target } from '../world/reach.js';
import type { Unit } from '../world/unit.js';
import { face, type OrderContext, hurt, type Task, ticksOf } from './field.js';

/** Between two blows of one unit. */
const COOLDOWN_TICKS = ticksOf(1);
/** A chaser that has come to rest out of range tries again this often, as the way may have opened. */
const RETRY_TICKS = ticksOf(1);

/** Kept by unit, so that repeating the order does not strike sooner. */
const readyAt = new WeakMap<Unit, number>();

export class Attack implements Task {
  activity: 'chasing' | 'attacking' = 'chasing';
  private retryAt = 0;

  constructor(
    private readonly context: OrderContext,
    readonly unit: Unit,
    private readonly target: Target,
  ) {
    this.chase();
  }

  advance(): boolean {
    const { context, unit, target } = this;
    if (!context.world.has(target) || UNIT_KINDS[unit.kind].damage === 0) return false;
    if (target.type === 'unit' && target.invisible && target.owner !== unit.owner) return false;
    if (this.inRange()) this.strike();
    else if (this.activity === 'attacking' || this.gaveUp()) this.chase();
    return true;
  }

  private inRange(): boolean {
    return attackReaches(this.unit, this.target, UNIT_KINDS[this.unit.kind].range);
  }

  private gaveUp(): boolean {
    const state = this.context.mover.stateOf(this.unit.id);
    return state !== 'moving' && state !== 'stuck' && this.context.now >= this.retryAt;
  }

  private chase(): void {
    this.activity = 'chasing';
    this.retryAt = this.context.now + RETRY_TICKS;
    this.context.mover.approach(this.unit.id, { at: this.target, reached: () => this.inRange() });
  }

  private strike(): void {
    const { context, unit, target } = this;
    if (this.activity === 'chasing') context.mover.hold(unit.id);
    this.activity = 'attacking';
    face(unit, target);
    if (context.now < (readyAt.get(unit) ?? 0)) return;
    readyAt.set(unit, context.now + COOLDOWN_TICKS);
    const { damage } = UNIT_KINDS[unit.kind];
    context.events.push({ type: 'hit', attacker: unit.id, target: target.id, damage, x: target.x, y: target.y });
    hurt(context, target, damage);
  }
}
