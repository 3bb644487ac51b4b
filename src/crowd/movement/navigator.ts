/** Chooses the point that a unit walks toward in a tick: along its route, after its target, or round what stops it. */
import { hypot } from '../../core/math/elementary.js';
import { TOUCH } from '../rules/sizes.js';
import { CELL } from './clearance.js';
import { findDetour, MAX_DOUBLINGS } from './detour.js';
import type { Point } from './mover.js';
import { DETOUR_AFTER, STEERING_INTERVAL, STUCK_AFTER } from './patience.js';
import type { Routes } from './routes.js';
import type { Space } from './space.js';
import type { Walker } from './walker.js';

/** Game units. Coming nearer by less is not progress. */
const PROGRESS = 4;
/** Seconds before the first new search for a detour. It grows with each failure. */
const RETRY_SECONDS = 0.15;
/** Places that searches for detours may look at in a tick, on average. Units take turns when there are more. */
const DETOUR_WORK = 400;
/** A target is planned for again when it has moved by this share of its distance, or by a cell if that is more. */
const TARGET_DRIFT = 0.2;
/** A unit with more pace than this is still on the line that it chose, and needs a new one half as often. */
const UNHINDERED = 0.85;

export class Navigator {
  /** In seconds. */
  private now = 0;
  private detourCredit = 0;

  constructor(private readonly space: Space) {}

  beginTick(now: number): void {
    this.now = now;
    this.detourCredit = Math.min(DETOUR_WORK, this.detourCredit + DETOUR_WORK);
  }

  /** Sets the way point for this tick. */
  choose(walker: Walker, routes: Routes, seconds: number): void {
    if (walker.target) this.follow(walker, walker.target.at);
    if (!walker.planned) routes.plan(walker);
    if (walker.wait > 0) {
      walker.wait -= seconds;
      if (walker.wait > 0) return;
    }
    const stride = walker.speed * seconds;
    walker.sinceProgress += stride;
    walker.untilSteering -= stride;
    if (walker.metStander && walker.sinceProgress > DETOUR_AFTER && this.detourCredit > 0)
      this.seekDetour(walker, routes);

    const { detour } = walker;
    if (detour.length > 0 && walker.sinceProgress > STUCK_AFTER) detour.length = 0;
    while (detour.length > 0 && hypot(detour.at(-1)!.x - walker.x, detour.at(-1)!.y - walker.y) <= TOUCH) {
      detour.pop();
      walker.untilSteering = 0;
      walker.noteProgress();
    }
    if (detour.length > 0) {
      walker.wayX = detour.at(-1)!.x;
      walker.wayY = detour.at(-1)!.y;
    } else if (walker.untilSteering <= 0 || hypot(walker.wayX - walker.x, walker.wayY - walker.y) <= TOUCH) {
      this.steer(walker, routes);
    }

    const distance = hypot(walker.wayX - walker.x, walker.wayY - walker.y);
    if (distance > TOUCH) {
      walker.headingX = (walker.wayX - walker.x) / distance;
      walker.headingY = (walker.wayY - walker.y) / distance;
    }
    walker.state = walker.speed === 0 || walker.wait > 0 || walker.sinceProgress > STUCK_AFTER ? 'stuck' : 'moving';
  }

  private follow(walker: Walker, at: Point): void {
    const x = at.x - walker.shift;
    const y = at.y - walker.shift;
    const moved = hypot(x - walker.goalX, y - walker.goalY);
    if (moved <= (walker.field ? Math.max(CELL, TARGET_DRIFT * walker.remaining) : PROGRESS)) return;
    walker.goalX = x;
    walker.goalY = y;
    walker.failures = 0;
    walker.dropPlan();
  }

  private steer(walker: Walker, routes: Routes): void {
    routes.steer(walker);
    walker.untilSteering = walker.pace > UNHINDERED ? 2 * STEERING_INTERVAL : STEERING_INTERVAL;
    if (walker.remaining >= walker.leastRemaining - PROGRESS) return;
    if (walker.leastRemaining < Infinity) {
      walker.failures = 0;
      walker.party!.progressAt = this.now;
      walker.noteProgress();
    }
    walker.leastRemaining = walker.remaining;
  }

  private seekDetour(walker: Walker, routes: Routes): void {
    if (!walker.field) {
      routes.plan(walker, true);
      walker.leastRemaining = Infinity;
    }
    const { points, work } = walker.field ? findDetour(walker, walker.field, this.space) : { points: [], work: 1 };
    this.detourCredit -= work;
    walker.detour = points;
    // Only coming nearer the goal than ever before shows that a search succeeded.
    walker.failures++;
    if (points.length > 0) walker.noteProgress();
    else walker.wait = RETRY_SECONDS * Math.min(walker.failures, MAX_DOUBLINGS);
  }
}
