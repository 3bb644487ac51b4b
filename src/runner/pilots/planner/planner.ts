/** The pilot that looks ahead: it predicts where many inputs would take the ball, and plays the start of the best. */
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body } from '../../../physics/world.js';
import { NO_INPUT } from '../../game.js';
import type { RunnerGame, RunnerInput } from '../../game.js';
import { STEP } from '../../motion.js';
import type { Pilot } from '../../pilot.js';
import type { Candidate } from './candidate.js';
import { PredictedBall } from './predicted-ball.js';
import { emptyPlan, MOVE_STEPS, MOVE_TICKS, MOVES, shiftPlan } from './plan.js';
import { Predictor } from './predictor.js';
import { NARROW, Search, WIDE } from './search.js';
import type { Branch } from './search.js';

/** A best path that costs more than this is a close shave or worse, and is worth a wider search. */
const WORRYING_COST = 60;
/** The extra cost over the best path's that halves a candidate's lead over a lost one. */
const HALF_SCORE_COST = 15;

export class Planner implements Pilot {
  /** How many times it has searched. Between searches it repeats its steering. */
  decisions = 0;

  private readonly predictor = new Predictor();
  private readonly search = new Search(this.predictor);
  private plan = emptyPlan();
  private lastPlan = emptyPlan();
  private best: Branch | null = null;
  private drawn: readonly Candidate[] | null = [];
  /** The game makes a new ball at each retry. */
  private ball: Body | null = null;
  private input = NO_INPUT;
  private held = NO_INPUT;
  private decidedAt = 0;

  decide(game: RunnerGame): RunnerInput {
    if (game.status !== 'running') return NO_INPUT;
    const steps = game.ball === this.ball ? Math.round((game.time - this.decidedAt) / STEP) : -1;
    if (steps === 0) return this.input;
    if (steps > 0 && steps < MOVE_STEPS) return this.held;
    // After a retry, or a spell of someone else's play, the last plan is of no use.
    if (steps !== MOVE_STEPS) this.plan = emptyPlan();
    this.think(game);
    return this.input;
  }

  /** What the last decision weighed. The paths are traced when first asked for, and the list is the same until the next. */
  get candidates(): readonly Candidate[] {
    const { scripted, beam } = this.search;
    this.drawn ??= [...new Set([...scripted.slice(1), ...beam])].map((branch) => this.describe(branch));
    return this.drawn;
  }

  private think(game: RunnerGame): void {
    [this.plan, this.lastPlan] = [this.lastPlan, this.plan];
    shiftPlan(this.lastPlan);
    this.predictor.observe(game);
    this.best = this.search.run(this.lastPlan, NARROW);
    if (this.best.ball.cost > WORRYING_COST) {
      this.best.writePlan(this.lastPlan);
      this.best = this.search.run(this.lastPlan, WIDE);
    }
    this.best.writePlan(this.plan);
    this.held = { steer: this.plan.steer[0], jump: false };
    // The game would keep a jump that is asked for in the air, and make it at a time that was not planned.
    this.input = this.plan.jump[0] === 1 && game.canJump ? { ...this.held, jump: true } : this.held;
    this.ball = game.ball;
    this.decidedAt = game.time;
    this.drawn = null;
    this.decisions++;
  }

  private describe(branch: Branch): Candidate {
    const plan = emptyPlan();
    branch.writePlan(plan);
    const ball = new PredictedBall();
    ball.copy(this.predictor.start);
    const path: Vec3[] = [[ball.x, ball.y, ball.z]];
    for (let move = 0; move < MOVES && ball.outcome === 'running'; move++) {
      this.predictor.follow(ball, plan, move);
      path.push([ball.x, ball.y, ball.z]);
    }
    const excess = branch.total - this.best!.total;
    const score =
      ball.outcome === 'lost'
        ? (0.4 * ball.tick) / (MOVES * MOVE_TICKS)
        : 0.5 + (0.5 * HALF_SCORE_COST) / (HALF_SCORE_COST + excess);
    return { path, score, jumps: plan.jump[0] === 1, chosen: branch === this.best };
  }
}
