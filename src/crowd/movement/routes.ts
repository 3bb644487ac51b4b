/** Plans each unit's way over the map, and picks the point that it walks towards. */
import { hypot } from '../../core/math/elementary.js';
import { CELL, Clearance, type ClearanceChange, type Ground } from './clearance.js';
import { FlowField } from './flow-field.js';
import type { Point } from './mover.js';
import type { Agent } from './agent.js';

/** Nodes. A unit walks straight to the farthest that it can see of these, which rounds off the grid's eight directions. */
const LOOK_AHEAD = 16;
/** The same along a bypass, besides the unit's own width. Looking farther would cut through what it goes round. */
const CROWD_LOOK_AHEAD = 6;
/** Fields kept for later orders to the same place, such as a mine. Units keep their own alive. */
const KEPT_FIELDS = 32;

/** In squares. Ground is open where this many fit side by side, besides the unit's own. */
const BAND = 4;

export class Routes {
  private readonly clearances = new Map<number, Clearance>();
  private readonly fields = new Map<string, FlowField>();
  private readonly ahead = new Int32Array(LOOK_AHEAD + 1);

  constructor(private readonly ground: Ground) {}

  clearanceOf(agent: Agent): Clearance {
    const flags = agent.pathFlags | agent.learnedFlags;
    const cells = (2 * agent.half) / CELL;
    const key = flags * 8 + cells;
    let clearance = this.clearances.get(key);
    if (!clearance) this.clearances.set(key, (clearance = new Clearance(this.ground, flags, cells)));
    return clearance;
  }

  /** Follows a change to these cells of the map, or to any if `null`. Only the plans that it touches are dropped. */
  update(changedCells: readonly number[] | null, agents: readonly Agent[]): void {
    const underWay = agents.filter(({ active, planned }) => active && planned);
    // A plan's clearance is that of its field, or else the one that showed the goal to be in plain view.
    const clearanceOf = (agent: Agent): Clearance => agent.field?.clearance ?? this.clearanceOf(agent);
    const changes = new Map([...new Set(underWay.map(clearanceOf))].map((each) => [each, each.update(changedCells)]));
    for (const [key, clearance] of this.clearances) if (!changes.has(clearance)) this.clearances.delete(key);
    const isEmpty = (change?: ClearanceChange): boolean => change?.opened.length === 0 && change.closed.length === 0;
    // Their keys hold the numbers of regions.
    for (const [key, { clearance }] of this.fields) if (!isEmpty(changes.get(clearance))) this.fields.delete(key);

    const outdated = new Map<FlowField, boolean>();
    for (const agent of underWay) {
      const { field, x, y } = agent;
      const clearance = clearanceOf(agent);
      const change = changes.get(clearance)!;
      if (isEmpty(change)) continue;
      if (field && !outdated.has(field)) outdated.set(field, isOutdated(field, agent, change));
      const touched = field
        ? outdated.get(field)! || clearance.regions[clearance.nodeAt(x, y)] !== clearance.regions[field.goal]
        : !clearance.isClear(x, y, agent.endX, agent.endY);
      if (touched || !isClearAhead(agent, clearance)) agent.dropPlan();
    }
  }

  /** With `needsField`, it gets one even if the goal is in plain view. */
  plan(agent: Agent, needsField = false): void {
    const { x, y, goalX, goalY } = agent;
    const clearance = this.clearanceOf(agent);
    const start = clearance.nodeAt(x, y);
    agent.planned = true;
    agent.field = undefined;
    agent.bypass = undefined;
    agent.endX = goalX;
    agent.endY = goalY;
    agent.untilSteering = 0;
    if (start < 0 || (!needsField && clearance.isClear(x, y, goalX, goalY))) return;

    const region = clearance.regions[start];
    const flags = agent.pathFlags | agent.learnedFlags;
    const facing = agent.target && clearance.nearest(region, { x: goalX, y: goalY }, agent);
    const key = `${flags} ${agent.half} ${facing ?? `${region} ${goalX} ${goalY}`}`;
    const field =
      this.fields.get(key) ??
      new FlowField(clearance, facing ?? clearance.nearest(region, { x: goalX, y: goalY }), start);
    this.fields.delete(key);
    this.fields.set(key, field);
    if (this.fields.size > KEPT_FIELDS) this.fields.delete(this.fields.keys().next().value!);

    agent.field = field;
    const [endX, endY] = [clearance.xOf(field.goal), clearance.yOf(field.goal)];
    // A unit that nothing stops goes on from the end of its route to the goal itself.
    if (agent.stoppedBy === 0 || clearance.isClear(endX, endY, goalX, goalY)) return;
    agent.endX = endX;
    agent.endY = endY;
  }

  /** Sets the agent's way point and what remains of its route. */
  steer(agent: Agent): void {
    const { field, x, y } = agent;
    const node = field ? field.clearance.nodeAt(x, y) : -1;
    const remaining = field && node >= 0 ? field.distance(node) : Infinity;
    if (field && remaining < Infinity) {
      const way = this.wayThroughCrowd(agent, node) ?? this.wayFrom(agent, field, node, x, y);
      agent.wayX = way < 0 ? agent.endX : field.clearance.xOf(way);
      agent.wayY = way < 0 ? agent.endY : field.clearance.yOf(way);
      agent.remaining = remaining;
    } else {
      agent.wayX = agent.endX;
      agent.wayY = agent.endY;
      agent.remaining = hypot(agent.endX - x, agent.endY - y);
    }
  }

  /** Whether a broad band of open ground leads to the route's end, so that stopping here shuts nobody out. */
  isOpenToEnd(agent: Agent): boolean {
    const { x, y, endX, endY } = agent;
    const clearance = this.clearanceOf(agent);
    const scale = (BAND * agent.half) / Math.max(CELL, hypot(endX - x, endY - y));
    const [east, north] = [(y - endY) * scale, (endX - x) * scale];
    return [1, -1].every((side) =>
      clearance.isClear(x + side * east, y + side * north, endX + side * east, endY + side * north),
    );
  }

  /** The centres that it will walk through, from its own on. */
  trace(agent: Agent): Point[] {
    const points = [{ x: agent.x, y: agent.y }, ...agent.detour.toReversed()];
    const { field } = agent;
    let { x, y } = points[points.length - 1];
    let node = field ? field.clearance.nodeAt(x, y) : -1;
    if (field && node >= 0 && field.distance(node) < Infinity) {
      while ((node = this.wayFrom(agent, field, node, x, y)) >= 0) {
        [x, y] = [field.clearance.xOf(node), field.clearance.yOf(node)];
        points.push({ x, y });
        if (node === field.goal) break;
      }
    }
    return [...points, { x: agent.endX, y: agent.endY }];
  }

  /** A node in view along the bypass, unless that ends nearby. */
  private wayThroughCrowd({ bypass, x, y, half, isDeadlocked }: Agent, node: number): number | undefined {
    if (!bypass || isDeadlocked) return undefined;
    const { ahead } = this;
    const reach = CROWD_LOOK_AHEAD + Math.round((2 * half) / CELL);
    ahead[0] = node;
    for (let i = 1; i <= reach; i++) ahead[i] = bypass.next(ahead[i - 1]);
    return ahead[reach] === ahead[reach - 1] ? undefined : this.farthestInView(bypass.field.clearance, reach, x, y);
  }

  /** Of the first `reach` nodes `ahead`. */
  private farthestInView(clearance: Clearance, reach: number, x: number, y: number): number {
    const { ahead } = this;
    for (let i = reach; i > 0; i >>= 1) {
      if (clearance.isClear(x, y, clearance.xOf(ahead[i]), clearance.yOf(ahead[i]))) return ahead[i];
    }
    return ahead[0];
  }

  /** A node in view along the route, or -1 for the route's end. */
  private wayFrom(agent: Agent, field: FlowField, node: number, x: number, y: number): number {
    const { ahead } = this;
    const { clearance } = field;
    ahead[0] = node;
    for (let i = 1; i <= LOOK_AHEAD; i++) ahead[i] = field.next(ahead[i - 1]);
    if (ahead[LOOK_AHEAD] === field.goal && clearance.isClear(x, y, agent.endX, agent.endY)) return -1;
    if (node === field.goal) return -1;
    return this.farthestInView(clearance, LOOK_AHEAD, x, y);
  }
}

/** Whether the field's search has met the change, or one that ends short of the agent's goal could now end nearer. */
function isOutdated(field: FlowField, agent: Agent, { opened, closed, joined }: ClearanceChange): boolean {
  if ([opened, closed].some((nodes) => nodes.some((node) => field.dependsOn(node)))) return true;
  const { clearance } = field;
  const toGoal = (node: number): number => hypot(clearance.xOf(node) - agent.goalX, clearance.yOf(node) - agent.goalY);
  const shortBy = toGoal(field.goal);
  if (shortBy < CELL) return false;
  return joined.has(clearance.regions[field.goal]) || opened.some((node) => toGoal(node) < shortBy);
}

/** The line to the way point, and a detour, leave the nodes that the field has searched. */
function isClearAhead({ x, y, wayX, wayY, detour }: Agent, clearance: Clearance): boolean {
  return clearance.isClear(x, y, wayX, wayY) && detour.every((at) => clearance.isClear(at.x, at.y, at.x, at.y));
}
