/**
 * A beam search over stages. At each, the most promising paths branch into every steering and jump time. Beside them
 * run fixed plans, which are never dropped and which the beam may branch from: a fan of swerves with and without a
 * jump, and the last decision's plan. The last plan keeps a narrow way through, once found, from being lost as the
 * stages slide along, and lets each decision refine the one before.
 */
import { PredictedBall, ROLLING } from './predicted-ball.js';
import { emptyPlan, MOVE_TICKS, STAGE_MOVES, STAGES } from './plan.js';
import type { Plan } from './plan.js';
import type { Predictor } from './predictor.js';

export interface BeamSettings {
  /** How many paths are kept that end a stage on the ground, and how many from each moment of take-off. */
  readonly rolling: number;
  readonly flying: number;
  /** A path is dropped once it promises to cost this much more than the best fixed plan. Gems may yet pay some back. */
  readonly slack: number;
  readonly steers: readonly number[];
  /** For a stage with a jump, besides the steering that did best without one. */
  readonly jumpSteers: readonly number[];
  /** The moves of a stage at which a jump is tried. */
  readonly jumpMoves: readonly number[];
}

const FINE_STEERS = [0, -0.15, 0.15, -0.35, 0.35, -0.65, 0.65, -1, 1];
const FAN_STEERS = [0, -0.3, 0.3, -0.65, 0.65, -1, 1];
/** A swerve of the fan lasts this long, which at full steering is 2.4 m. Then it goes straight. */
const FAN_MOVES = 2 * STAGE_MOVES;
const FIVE_STEERS = [0, -0.4, 0.4, -1, 1];

export const NARROW: BeamSettings = {
  rolling: 2,
  flying: 1,
  slack: 3,
  steers: FIVE_STEERS,
  jumpSteers: [],
  jumpMoves: [0, 2],
};
export const WIDE: BeamSettings = {
  rolling: 5,
  flying: 2,
  slack: 20,
  steers: FINE_STEERS,
  jumpSteers: [0, -1, 1],
  jumpMoves: [0, 1, 2, 3],
};

/** In metres. Two paths that would come to rest closer than this, sideways, count as one. */
const SAME_LANE = 0.4;
const NO_JUMP = -1;

/** One stage of a path. */
export class Branch {
  /** At the stage's end. */
  readonly ball = new PredictedBall();
  /** The cost so far, and the heuristic's estimate of the rest. */
  total = 0.5;
  parent: Branch | null = null;
  stage = -1;
  /** The fixed plan that it follows. Without one, it holds `steer` and jumps at `jumpMove`. */
  script: Plan | null = null;
  steer = 0.5;
  jumpMove = NO_JUMP;

  /** This path as it stood at the end of a stage. */
  at(stage: number): Branch {
    return this.parent && this.stage > stage ? this.parent.at(stage) : this;
  }

  /** Writes the whole path's inputs into `plan`, which may be one of the scripts. */
  writePlan(plan: Plan): void {
    plan.steer.fill(0, (this.stage + 1) * STAGE_MOVES);
    plan.jump.fill(0, (this.stage + 1) * STAGE_MOVES);
    this.writeStages(plan);
  }

  private writeStages(plan: Plan): void {
    if (!this.parent) return;
    for (let i = 0, move = this.stage * STAGE_MOVES; i < STAGE_MOVES; i++, move++) {
      plan.steer[move] = this.script ? this.script.steer[move] : this.steer;
      plan.jump[move] = this.script ? this.script.jump[move] : Number(i === this.jumpMove);
    }
    this.parent.writeStages(plan);
  }
}

function swerve(steer: number, jump: boolean): Plan {
  const plan = emptyPlan();
  plan.steer.fill(steer, 0, FAN_MOVES);
  plan.jump[0] = Number(jump);
  return plan;
}

const ROLLING_FAN = FAN_STEERS.map((steer) => swerve(steer, false));
const FULL_FAN = [...ROLLING_FAN, ...FAN_STEERS.map((steer) => swerve(steer, true))];

const byCost = (a: Branch, b: Branch): number => a.total - b.total;

export class Search {
  /** The end of each fixed plan; the first is the last decision's. */
  readonly scripted: Branch[] = [];
  /** The paths that are being grown; after a search, the best that differ from each other. */
  readonly beam: Branch[] = [];
  private readonly grown: Branch[] = [];
  /** Branches are reused from one search to the next. */
  private readonly store: Branch[] = [];
  private used = 0;

  constructor(private readonly predictor: Predictor) {}

  /** Returns the end of the cheapest path. It is good until the next search. */
  run(lastPlan: Plan, settings: BeamSettings): Branch {
    const { beam, grown, scripted } = this;
    this.used = 0;
    const root = this.sprout(null);
    const scripts = [lastPlan, ...(root.ball.flight === ROLLING ? FULL_FAN : ROLLING_FAN)];
    scripted.length = 0;
    for (const script of scripts) scripted.push(this.follow(root, script));
    const bound = scripted.reduce((least, { total }) => Math.min(least, total), Infinity) + settings.slack;
    beam.length = 0;
    beam.push(root);
    for (let stage = 0; stage < STAGES; stage++) {
      grown.length = 0;
      for (const end of scripted) grown.push(end.at(stage));
      for (const parent of beam) this.branchOut(parent, settings);
      this.select(settings, bound);
      const last = scripted[0].at(stage);
      if (last.ball.outcome === 'running' && !beam.includes(last)) beam.push(last);
    }
    return grown[0];
  }

  private sprout(parent: Branch | null): Branch {
    const branch = (this.store[this.used++] ??= new Branch());
    branch.ball.copy(parent ? parent.ball : this.predictor.start);
    branch.parent = parent;
    branch.stage = parent ? parent.stage + 1 : -1;
    branch.script = null;
    return branch;
  }

  /** Plays a fixed plan to its end. */
  private follow(parent: Branch, script: Plan): Branch {
    if (parent.ball.outcome !== 'running' || parent.stage === STAGES - 1) return parent;
    const branch = this.sprout(parent);
    branch.script = script;
    for (let i = 0; i < STAGE_MOVES; i++) this.predictor.follow(branch.ball, script, branch.stage * STAGE_MOVES + i);
    return this.follow(this.appraise(branch), script);
  }

  private branchOut(parent: Branch, { steers, jumpSteers, jumpMoves }: BeamSettings): void {
    if (parent.ball.outcome !== 'running') {
      this.grown.push(parent);
      return;
    }
    const first = this.grown.length;
    for (const steer of parent.parent ? steers : FINE_STEERS) this.grow(parent, steer, NO_JUMP);
    let best = this.grown[first];
    let lands = parent.ball.flight < 0;
    for (let i = first; i < this.grown.length; i++) {
      if (this.grown[i].total < best.total) best = this.grown[i];
      lands ||= this.grown[i].ball.flight !== parent.ball.flight;
    }
    if (!lands) return;
    for (const move of jumpMoves) {
      for (const steer of jumpSteers) this.grow(parent, steer, move);
      if (!jumpSteers.includes(best.steer)) this.grow(parent, best.steer, move);
    }
  }

  private grow(parent: Branch, steer: number, jumpMove: number): void {
    const branch = this.sprout(parent);
    branch.steer = steer;
    branch.jumpMove = jumpMove;
    const before = Math.max(0, jumpMove);
    this.predictor.advance(branch.ball, before * MOVE_TICKS, steer, false);
    if (this.predictor.advance(branch.ball, (STAGE_MOVES - before) * MOVE_TICKS, steer, jumpMove !== NO_JUMP)) {
      this.grown.push(this.appraise(branch));
    }
  }

  private appraise(branch: Branch): Branch {
    branch.total = branch.ball.cost + this.predictor.heuristic.costToGo(branch.ball);
    return branch;
  }

  /** Keeps the cheapest of each kind: what a flight or a lane is worth shows only in later stages. */
  private select({ rolling, flying }: BeamSettings, bound: number): void {
    const { beam, grown } = this;
    grown.sort(byCost);
    beam.length = 0;
    for (const branch of grown) {
      const { ball } = branch;
      if ((ball.outcome === 'lost' || branch.total > bound) && beam.length > 0) break;
      let room = ball.flight < 0 ? rolling : flying;
      for (let i = 0; i < beam.length && room > 0; i++) {
        const kept = beam[i].ball;
        if (kept.flight === ball.flight) room = Math.abs(kept.lane - ball.lane) < SAME_LANE ? 0 : room - 1;
      }
      if (room > 0) beam.push(branch);
    }
  }
}
