/** Chooses the point that a unit walks toward in a tick: along its route, after its target, or round what stops it. */
import { hypot } from '../../core/math/elementary.js';
import { TOUCH } from '../rules/sizes.js';
import { CELL } from './clearance.js';
import { findDetour, MAX_DOUBLINGS } from './detour.js';
import type { Point } from './mover.js';
import { DETOUR_AFTER, STEERING_INTERVAL, STUCK_AFTER } from './timeouts.js';
import type { Routes } from './routes.js';
import type { CollisionGrid } from './collision-grid.js';
import type { Agent } from './agent.js';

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

  constructor(private readonly grid: CollisionGrid) {}

  beginTick(now: number): void {
    this.now = now;
    this.detourCredit = Math.min(DETOUR_WORK, this.detourCredit + DETOUR_WORK);
  }

  /** Sets the way point for this tick. */
  choose(agent: Agent, routes: Routes, seconds: number): void {
    if (agent.target) this.follow(agent, agent.target.at);
    if (!agent.planned) routes.plan(agent);
    if (agent.wait > 0) {
      agent.wait -= seconds;
      if (agent.wait > 0) return;
    }
    const stride = agent.speed * seconds;
    agent.sinceProgress += stride;
    agent.untilSteering -= stride;
    if (agent.metStationary && agent.sinceProgress > DETOUR_AFTER && this.detourCredit > 0)
      this.seekDetour(agent, routes);

    const { detour } = agent;
    if (detour.length > 0 && agent.sinceProgress > STUCK_AFTER) detour.length = 0;
    while (detour.length > 0 && hypot(detour.at(-1)!.x - agent.x, detour.at(-1)!.y - agent.y) <= TOUCH) {
      detour.pop();
      agent.untilSteering = 0;
      agent.noteProgress();
    }
    if (detour.length > 0) {
      agent.wayX = detour.at(-1)!.x;
      agent.wayY = detour.at(-1)!.y;
    } else if (agent.untilSteering <= 0 || hypot(agent.wayX - agent.x, agent.wayY - agent.y) <= TOUCH) {
      this.steer(agent, routes);
    }

    const distance = hypot(agent.wayX - agent.x, agent.wayY - agent.y);
    if (distance > TOUCH) {
      agent.headingX = (agent.wayX - agent.x) / distance;
      agent.headingY = (agent.wayY - agent.y) / distance;
    }
    agent.state = agent.speed === 0 || agent.wait > 0 || agent.sinceProgress > STUCK_AFTER ? 'stuck' : 'moving';
  }

  private follow(agent: Agent, at: Point): void {
    const x = at.x - agent.shift;
    const y = at.y - agent.shift;
    const moved = hypot(x - agent.goalX, y - agent.goalY);
    if (moved <= (agent.field ? Math.max(CELL, TARGET_DRIFT * agent.remaining) : PROGRESS)) return;
    agent.goalX = x;
    agent.goalY = y;
    agent.failures = 0;
    agent.dropPlan();
  }

  private steer(agent: Agent, routes: Routes): void {
    routes.steer(agent);
    agent.untilSteering = agent.pace > UNHINDERED ? 2 * STEERING_INTERVAL : STEERING_INTERVAL;
    if (agent.remaining >= agent.leastRemaining - PROGRESS) return;
    if (agent.leastRemaining < Infinity) {
      agent.failures = 0;
      agent.group!.progressAt = this.now;
      agent.noteProgress();
    }
    agent.leastRemaining = agent.remaining;
  }

  private seekDetour(agent: Agent, routes: Routes): void {
    if (!agent.field) {
      routes.plan(agent, true);
      agent.leastRemaining = Infinity;
    }
    const { points, work } = agent.field ? findDetour(agent, agent.field, this.grid) : { points: [], work: 1 };
    this.detourCredit -= work;
    agent.detour = points;
    // Only coming nearer the goal than ever before shows that a search succeeded.
    agent.failures++;
    if (points.length > 0) agent.noteProgress();
    else agent.wait = RETRY_SECONDS * Math.min(agent.failures, MAX_DOUBLINGS);
  }
}
