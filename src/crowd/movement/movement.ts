/** Move orders and the movement tick. */
import { hypot } from '../../core/math/elementary.js';
import { checkChoice } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { TOUCH } from '../rules/sizes.js';
import { checkNumber } from '../world/checks.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { hasFoundPlace } from './arrival.js';
import type { Approach, Mover, MoveShape, MoveState, Obstacle, Point } from './mover.js';
import { Navigator } from './navigator.js';
import { findObstacles } from './obstacles.js';
import { Group } from './group.js';
import { Routes } from './routes.js';
import { fallBack, personalSpace, separate } from './separation.js';
import { CollisionGrid } from './collision-grid.js';
import { Stepper } from './stepping.js';
import { Traffic } from './traffic.js';
import { Agent } from './agent.js';

/** Ticks between sortings by right of way, which changes slowly. */
const SORT_INTERVAL = 15;
/** Seconds over which a unit's pace is averaged. */
const PACE_SECONDS = 1 / 3;

export class Movement implements Mover {
  private readonly grid: CollisionGrid;
  private readonly navigator: Navigator;
  private readonly stepper: Stepper;
  private readonly traffic: Traffic;
  private readonly routes: Routes;
  private byId = new Map<number, Agent>();
  private agents: Agent[] = [];
  /** Those with an order, by right of way. */
  private active: Agent[] = [];
  private untilSort = 0;
  private unitVersion = -1;
  private mapVersion: number;
  private groups = 0;
  private lastOrder: { readonly goal: Point; readonly group: Group } | undefined = undefined;
  /** In seconds. */
  private now = 0;

  constructor(private readonly world: CrowdWorld) {
    this.grid = new CollisionGrid(world);
    this.navigator = new Navigator(this.grid);
    this.traffic = new Traffic(world);
    this.routes = new Routes(world);
    this.mapVersion = world.version;
    this.stepper = new Stepper(this.grid, (agent) => this.learnWall(agent));
  }

  get shape(): MoveShape {
    return this.grid.shape;
  }

  set shape(shape: MoveShape) {
    checkChoice('shape', shape, ['squares', 'circles']);
    this.grid.shape = shape;
  }

  move(ids: readonly number[], goal: Point): void {
    checkNumber('x', goal.x);
    checkNumber('y', goal.y);
    const agents = [...new Set(ids)].map((id) => this.require(id));
    // Units that are sent to one point in a row, between two ticks, are one group.
    const last = this.lastOrder;
    const joins = last?.goal.x === goal.x && last.goal.y === goal.y;
    const group = joins ? last.group : new Group(this.groups++, this.now);
    this.lastOrder = { goal: { x: goal.x, y: goal.y }, group };
    for (const agent of agents) this.send(agent, group, goal);
  }

  approach(id: number, target: Approach): void {
    const agent = this.require(id);
    this.send(agent, new Group(this.groups++, this.now), target.at);
    agent.target = target;
  }

  stop(id: number): void {
    this.rest(this.require(id), 'idle');
  }

  hold(id: number): void {
    this.rest(this.require(id), 'holding');
  }

  tick(seconds: number): void {
    checkNumber('seconds', seconds, 0);
    this.now += seconds;
    this.lastOrder = undefined;
    this.readWorld();
    for (const agent of this.agents) agent.readPosition();
    this.grid.index(this.agents, seconds);
    this.sortByRightOfWay();
    this.traffic.update(this.agents, this.routes);
    // A large crowd's tick is bound by memory, so only the steps are taken out of the order in which units are stored.
    this.decideAndDrift(seconds);
    this.stepper.stepAll(this.active, seconds);
    this.writeAndArrive(seconds);
  }

  stateOf(id: number): MoveState {
    return this.byId.get(id)?.state ?? 'idle';
  }

  pathOf(id: number): Point[] {
    const agent = this.byId.get(id);
    if (!agent?.active || !agent.planned) return [];
    return this.routes.trace(agent).map(({ x, y }) => ({ x: x + agent.shift, y: y + agent.shift }));
  }

  obstaclesOf(id: number): Obstacle[] {
    this.readWorld();
    const agent = this.byId.get(id);
    if (agent?.state !== 'stuck' && agent?.state !== 'unreachable') return [];
    this.grid.index(this.agents, 0);
    return findObstacles(agent, this.grid, this.world);
  }

  private require(id: number): Agent {
    const unit = this.world.get(id);
    if (unit?.type !== 'unit') throw new InputError(`there is no unit ${id}`);
    const agent = this.byId.get(id) ?? new Agent(unit);
    this.byId.set(id, agent);
    agent.readSettings();
    agent.readPosition();
    return agent;
  }

  private readWorld(): void {
    const { world } = this;
    if (world.unitVersion !== this.unitVersion) {
      this.unitVersion = world.unitVersion;
      this.agents = world.units.map(({ id }) => this.require(id));
      if (this.byId.size > this.agents.length) this.byId = new Map(this.agents.map((each) => [each.unit.id, each]));
      this.untilSort = 0;
    }
    if (world.version !== this.mapVersion) {
      this.routes.update(world.changedCellsSince(this.mapVersion), this.agents);
      this.mapVersion = world.version;
    }
  }

  private send(agent: Agent, group: Group, goal: Point): void {
    if (agent.group !== group) group.size++;
    this.rest(agent, 'moving');
    agent.active = true;
    agent.pace = 1;
    agent.group = group;
    agent.goalX = goal.x - agent.shift;
    agent.goalY = goal.y - agent.shift;
    agent.remaining = hypot(agent.goalX - agent.x, agent.goalY - agent.y);
    this.untilSort = 0;
  }

  private rest(agent: Agent, state: MoveState): void {
    agent.state = state;
    agent.active = false;
    agent.restedAt = this.now;
    agent.group = undefined;
    agent.target = undefined;
    agent.learnedFlags = 0;
    agent.failures = 0;
    agent.side = 0;
    agent.dropPlan();
    agent.noteProgress();
  }

  /** Earlier orders first and, within an order, whoever is nearer the goal. */
  private sortByRightOfWay(): void {
    if (this.untilSort-- > 0) return;
    this.untilSort = SORT_INTERVAL;
    this.active = this.agents
      .filter((agent) => agent.active)
      .map((agent) => ({ agent, serial: agent.group!.serial, remaining: Math.round(agent.remaining) }))
      .sort((a, b) => a.serial - b.serial || a.remaining - b.remaining)
      .map(({ agent }) => agent);
  }

  /** A plan knows only the pathing type, until the unit walks into something that stops its collision type. */
  private learnWall(agent: Agent): void {
    const { grid, world } = this;
    const flags = world.blockedAt(grid.hitColumn, grid.hitRow);
    const unforeseen = !(flags & (agent.pathFlags | agent.learnedFlags));
    if (unforeseen) agent.learnedFlags |= agent.stoppedBy;
    if (unforeseen || (!agent.field && agent.detour.length === 0)) agent.planned = false;
    if (unforeseen) agent.leastRemaining = Infinity;
  }

  private decideAndDrift(seconds: number): void {
    const { grid } = this;
    const fallingBack = new Set<Group>();
    this.navigator.beginTick(this.now);
    for (const agent of this.agents) {
      if (agent.active && agent.target?.reached()) this.rest(agent, 'arrived');
      if (agent.active) this.navigator.choose(agent, this.routes, seconds);
      const { group } = agent;
      if (group?.shutOut) fallingBack.add(group);
      if (!agent.active && group?.shutOut) fallBack(agent, group, group.shutOut, grid, seconds);
      else if (agent.separates && agent.state !== 'holding') separate(agent, grid, seconds);
    }
    for (const group of fallingBack) group.shutOut = undefined;
  }

  private writeAndArrive(seconds: number): void {
    const followers: Agent[] = [];
    for (const agent of this.agents) {
      this.writePosition(agent, seconds);
      agent.drift = 0;
      if (agent.target) followers.push(agent);
      else if (agent.active) this.checkArrival(agent);
    }
    // Their targets may be units, which must have moved first.
    for (const agent of followers) this.checkArrival(agent);
  }

  private writePosition(agent: Agent, seconds: number): void {
    const { unit } = agent;
    const east = agent.x + agent.shift - unit.x;
    const north = agent.y + agent.shift - unit.y;
    if (agent.active && agent.speed * seconds > 0) {
      const pace = Math.max(0, east * agent.headingX + north * agent.headingY) / (agent.speed * seconds);
      agent.pace += Math.min(1, seconds / PACE_SECONDS) * (Math.min(1, pace) - agent.pace);
    }
    if (Math.abs(east) + Math.abs(north) <= Number.EPSILON * (Math.abs(unit.x) + Math.abs(unit.y))) return;
    unit.x = agent.x + agent.shift;
    unit.y = agent.y + agent.shift;
    if (!agent.active || (agent.headingX === 0 && agent.headingY === 0)) return;
    unit.facingX = agent.headingX;
    unit.facingY = agent.headingY;
  }

  private checkArrival(agent: Agent): void {
    const { target, group } = agent;
    if (target?.reached()) return this.rest(agent, 'arrived');
    if (!agent.planned) return;
    const atEnd = hypot(agent.endX - agent.x, agent.endY - agent.y) <= TOUCH;
    const endsAtGoal = agent.endX === agent.goalX && agent.endY === agent.goalY;
    if (target) {
      if (!atEnd) return;
      if (hypot(target.at.x - agent.shift - agent.goalX, target.at.y - agent.shift - agent.goalY) <= TOUCH) {
        return this.rest(agent, 'unreachable');
      }
      agent.goalX = target.at.x - agent.shift;
      agent.goalY = target.at.y - agent.shift;
      return agent.dropPlan();
    }
    if (!atEnd && !hasFoundPlace(agent, group!, this.now, this.routes, this.grid)) return;
    const width = 2 * (agent.separates ? personalSpace(agent) : this.grid.extent(agent));
    group!.area += width * width;
    // A goal so near a wall that the square cannot quite stand on it has still been reached.
    const shortBy = Math.max(Math.abs(agent.endX - agent.goalX), Math.abs(agent.endY - agent.goalY));
    this.rest(agent, endsAtGoal || shortBy < agent.half ? 'arrived' : 'unreachable');
    agent.group = group;
  }
}
