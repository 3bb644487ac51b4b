/**
 * Ways through a crowd, after Treuille's continuum crowds. Where a group is held up, the ground round it is searched
 * again, and a step over another unit costs
 *
 *   1 + QUEUE_COST (1 - p) + ONCOMING_COST (1 - h·d) / 2
 *
 * where p is that unit's pace, h its heading and d the direction of the step. The last term is for other groups only.
 * So a queue at a corner widens, a second gap is used, and streams that meet sort themselves into lanes.
 */
import { OpenList } from '../paths/open-list.js';
import { Bypass } from './bypass.js';
import { CELL, type Ground } from './clearance.js';
import { type FlowField, STEP_X, STEP_Y } from './flow-field.js';
import type { Group } from './group.js';
import type { Routes } from './routes.js';
import { givesWay, type Agent } from './agent.js';

// In steps over free ground.
const QUEUE_COST = 3;
const ONCOMING_COST = 6;
/** Over another group's unit at rest, if it would make way, and if it would not. */
const RESTING_COST = 2;
const STATIONARY_COST = 12;

/** A unit with less pace than this is held up. */
const HELD_UP = 0.6;
/** Game units. Held-up units in one tile are a queue, and worth a search, if side by side they are this wide. */
const QUEUE_WIDTH = 6 * CELL;
/** Groups take turns: one in `TURNS` is searched every `TURN_TICKS`, so each once a second, and no tick pays for all. */
const TURNS = 6;
const TURN_TICKS = 5;

const STEP_LENGTH = STEP_X.map((_, step) => (step < 4 ? 1 : Math.SQRT2));
/** A node's `stamp`, less that of the search. */
const OPEN = 0;
const FINAL = 1;

export class Traffic {
  private ticks = 0;
  private agents: readonly Agent[] = [];
  /** Of each cell, laid out as nodes are: its unit's place in `agents`, or -1. */
  private occupants = new Int32Array(0);
  private costs = new Float32Array(0);
  private steps = new Int8Array(0);
  private stamps = new Int32Array(0);
  private stamp = 0;
  private readonly open = new OpenList();

  constructor(private readonly ground: Ground) {}

  /** Call on every tick. It renews the bypasses of the groups whose turn it is. */
  update(agents: readonly Agent[], routes: Routes): void {
    if (++this.ticks % TURN_TICKS !== 0) return;
    const turn = (this.ticks / TURN_TICKS) % TURNS;
    const due = new Map<Group, Agent[]>();
    for (const agent of agents) {
      const { group } = agent;
      if (!agent.active || !agent.planned || group!.size === 1 || group!.serial % TURNS !== turn) continue;
      agent.bypass = undefined;
      if (!agent.field && agent.pace < HELD_UP) routes.plan(agent, true);
      if (!due.has(group!)) due.set(group!, []);
      due.get(group!)!.push(agent);
    }
    let surveyed = false;
    for (const members of due.values()) {
      // Each size and pathing type in a group has a field of its own.
      for (const field of new Set(members.map((agent) => agent.field))) {
        const followers = members.filter((agent) => agent.field === field);
        const heldUp = followers.filter((agent) => agent.pace < HELD_UP);
        if (!field || heldUp.length === 0) continue;
        if (!surveyed) this.survey(agents);
        surveyed = true;
        const bypass = this.search(field, heldUp);
        for (const agent of followers) agent.bypass = bypass;
      }
    }
  }

  private survey(agents: readonly Agent[]): void {
    const { columns, rows } = this.ground;
    const stride = columns + 2;
    if (this.costs.length === 0) {
      this.occupants = new Int32Array(stride * (rows + 2));
      this.costs = new Float32Array(this.occupants.length);
      this.steps = new Int8Array(this.occupants.length);
      this.stamps = new Int32Array(this.occupants.length);
    }
    const occupants = this.occupants.fill(-1);
    this.agents = agents;
    for (let index = 0; index < agents.length; index++) {
      const { x, y, half, blocks } = agents[index];
      const west = Math.round((x - half) / CELL);
      const south = Math.round((y - half) / CELL);
      const cells = Math.round((2 * half) / CELL);
      if (blocks === 0 || west < 0 || south < 0 || west + cells > columns || south + cells > rows) continue;
      for (let row = south + 1; row <= south + cells; row++) {
        for (let column = west + 1; column <= west + cells; column++) occupants[row * stride + column] = index;
      }
    }
  }

  /** Dijkstra's search, backwards from the nodes where the field leaves the bypass. */
  private search(field: FlowField, heldUp: readonly Agent[]): Bypass {
    const { costs, steps, stamps, open } = this;
    const starts = heldUp.map(({ x, y }) => field.clearance.nodeAt(x, y)).filter((node) => node >= 0);
    const bypass = new Bypass(field, starts, Math.ceil(QUEUE_WIDTH / (2 * heldUp[0].half)));
    const nodes = bypass.nodes();
    const stamp = (this.stamp += 2);
    for (const node of nodes) stamps[node] = stamp + OPEN;
    for (const node of nodes) {
      const distance = field.distance(node) / CELL;
      const leaves = node === field.goal || stamps[field.next(node)] !== stamp + OPEN;
      costs[node] = leaves ? distance : Infinity;
      steps[node] = -1;
      if (leaves) open.push(node, distance);
    }
    while (open.size > 0) {
      const node = open.pop();
      if (stamps[node] === stamp + FINAL) continue;
      stamps[node] = stamp + FINAL;
      if (steps[node] >= 0) bypass.setStep(node, steps[node]);
      this.expand(node, field, heldUp[0]);
    }
    return bypass;
  }

  /** Prices the steps on to a node by the units under the four corners of the square there. */
  private expand(node: number, field: FlowField, agent: Agent): void {
    const { costs, steps, stamps, occupants } = this;
    const { regions, stride } = field.clearance;
    // The smallest square looks at its neighbours too, as a single free cell in a crowd is no way through.
    const far = Math.max(1, Math.round((2 * agent.half) / CELL) - 1);
    let delay = 0;
    let east = 0;
    let north = 0;
    for (let corner = 0; corner < 4; corner++) {
      const index = occupants[node + far * ((corner & 1) + (corner >> 1) * stride)];
      if (index < 0) continue;
      const other = this.agents[index];
      if (!(other.blocks & agent.stoppedBy)) continue;
      if (other.active) delay += QUEUE_COST * (1 - other.pace);
      if (other.group === agent.group) continue;
      if (other.active) {
        delay += ONCOMING_COST / 2;
        east += (ONCOMING_COST / 2) * other.headingX;
        north += (ONCOMING_COST / 2) * other.headingY;
      } else delay += givesWay(other, agent) ? RESTING_COST : STATIONARY_COST;
    }
    for (let step = 0; step < 8; step++) {
      const across = STEP_X[step];
      const up = STEP_Y[step] * stride;
      const from = node + across + up;
      if (stamps[from] !== this.stamp + OPEN || regions[node + across] === 0 || regions[node + up] === 0) continue;
      const against = east * across + north * STEP_Y[step];
      const cost = costs[node] + STEP_LENGTH[step] * (1 + delay / 4) + against / 4;
      if (cost >= costs[from]) continue;
      costs[from] = cost;
      steps[from] = step;
      this.open.push(from, cost);
    }
  }
}
