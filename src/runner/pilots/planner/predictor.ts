/** Moves a ball by the game's own forces and rules, and adds up what its path costs. */
import type { RunnerGame } from '../../game.js';
import type { Gem, Pad, Platform } from '../../level.js';
import * as motion from '../../motion.js';
import { BALL_MASS, BALL_RADIUS, GRAVITY, TOUCH_REACH } from '../../motion.js';
import { Contact, SLOP } from './contact.js';
import { FALLING, PredictedBall, ROLLING, TAKE_OFF_TICKS } from './predicted-ball.js';
import { Heuristic } from './heuristic.js';
import { Horizon, QUERY_RADIUS, TICK } from './horizon.js';
import { HEURISTIC_MOVES, MOVE_TICKS, MOVES } from './plan.js';
import type { Plan } from './plan.js';
import { SAFE_MARGIN, COST, risk } from './risks.js';

/** In metres. A platform's edge is within reach of the ball's next move if its surface is this near. */
const MOVE_REACH = 0.35;
/** In m/s: a fall, and a loss of forward speed, that are too slight to count as risks. */
const GENTLE_LANDING = 0.4;
const GENTLE_BUMP = 0.3;

export class Predictor {
  /** The ball as it is now. */
  readonly start = new PredictedBall();
  readonly heuristic = new Heuristic(HEURISTIC_MOVES);
  private readonly horizon = new Horizon(HEURISTIC_MOVES * MOVE_TICKS);
  private collected: ReadonlySet<Gem> = new Set();
  /** The platforms that the ball touches or may hit in this tick are the first `solids` of these. */
  private readonly contacts = [new Contact()];
  private solids = 0;
  private canJumpNow = false;
  private ground: Contact | null = null;

  observe(game: RunnerGame): void {
    this.horizon.update(game.level, game.index, game.time);
    this.start.read(game);
    this.heuristic.update(this.horizon, this.start.x);
    this.collected = game.collected;
    this.canJumpNow = game.canJump;
  }

  /** Holds `steer` for some ticks. Returns false, with the ball unmoved, if it is asked to jump and cannot. */
  advance(ball: PredictedBall, ticks: number, steer: number, jump: boolean): boolean {
    const end = ball.tick + ticks;
    for (let first = true; ball.tick < end && ball.outcome === 'running'; first = false) {
      this.sense(ball);
      if (first && jump && !this.jump(ball)) return false;
      this.move(ball, steer);
      ball.cost += COST.steer * steer * steer;
      this.judge(ball);
    }
    return true;
  }

  /** Plays one move of a plan. As in the game, a jump that is asked for in the air does nothing. */
  follow(ball: PredictedBall, { steer, jump }: Plan, move: number): void {
    if (jump[move] === 1 && this.advance(ball, MOVE_TICKS, steer[move], true)) return;
    this.advance(ball, MOVE_TICKS, steer[move], false);
  }

  private sense(ball: PredictedBall): void {
    const { pieces, starts } = this.horizon;
    /** From the side of the platform below, if there is one, or else of the nearest ahead or behind. */
    let margin = -Infinity;
    this.solids = 0;
    this.ground = null;
    for (let i = starts[ball.tick], end = starts[ball.tick + 1]; i < end; i++) {
      const box = pieces[i];
      const isPlatform = box.kind === 'platform';
      if (Math.abs(ball.z - box.z) > box.depth + (isPlatform ? BALL_RADIUS + ball.vz * TICK : QUERY_RADIUS)) continue;
      const contact = (this.contacts[this.solids] ??= new Contact());
      contact.measure(box, ball);
      if (!isPlatform) {
        if (contact.distance < QUERY_RADIUS) this.meet(ball, contact);
        continue;
      }
      const height = contact.localY - box.halfY;
      const side = box.halfX - Math.abs(contact.localX);
      const end = box.halfZ - Math.abs(contact.localZ);
      // On a platform that is turned across the course, the ends are the sides.
      const room = Math.abs(box.sinYaw) > Math.abs(box.cosYaw) ? end : side;
      if (room > margin) margin = room;
      if (contact.distance > BALL_RADIUS + MOVE_REACH) continue;
      this.solids++;
      const inReach = height >= 0 && height <= BALL_RADIUS + motion.GROUND_REACH;
      if (inReach && side >= 0 && end >= 0 && ball.tick >= ball.clearAt) this.ground = contact;
    }
    if (margin > -Infinity) ball.cost += COST.edge * risk(margin, SAFE_MARGIN.edge);
    if (this.ground) {
      ball.flight = ROLLING;
    } else if (ball.flight < 0) {
      ball.flight = FALLING;
      ball.cost += COST.falling;
    }
  }

  /** Of being near the platform's far end (`way` 1) or its near end (-1). */
  private ledgeCost({ box, localX, localZ }: Contact, way: number, safeMargin: number): number {
    const across = Math.abs(box.sinYaw) > Math.abs(box.cosYaw);
    const room = across
      ? box.halfX + way * Math.sign(box.sinYaw) * localX
      : box.halfZ - way * Math.sign(box.cosYaw) * localZ;
    return COST.ledge * risk(room / this.horizon.level.speed, safeMargin);
  }

  private meet(ball: PredictedBall, { box, distance, localX }: Contact): void {
    if (box.kind === 'obstacle') {
      ball.cost += COST.obstacle * risk(distance - TOUCH_REACH.obstacle, SAFE_MARGIN.obstacle);
      if (distance < TOUCH_REACH.obstacle) this.lose(ball);
    } else if (box.kind === 'pad') {
      if (distance >= TOUCH_REACH.pad || box.piece === ball.pad) return;
      ball.pad = box.piece;
      ball.vy = motion.padVelocity(box.piece as Pad, this.horizon.time + ball.tick * TICK, ball.y);
      // A throw that only just catches the pad's side may be missed.
      ball.cost += COST.ledge * risk(box.halfX - Math.abs(localX), SAFE_MARGIN.pad);
      this.takeOff(ball);
    } else if (distance < TOUCH_REACH.gem && box.piece !== ball.gem) {
      ball.gem = box.piece;
      if (!this.collected.has(box.piece as Gem)) ball.cost += COST.gem;
    }
  }

  private jump(ball: PredictedBall): boolean {
    const { ground, horizon } = this;
    // A jump just after the ground has ended is a last resort, and is never planned ahead.
    if (ball.tick < ball.clearAt || !(ground || (ball.tick === 0 && this.canJumpNow))) return false;
    ball.vy = ground ? motion.jumpVelocity(horizon.level, ground.box.piece as Platform) : horizon.level.jumpSpeed;
    ball.cost += COST.jump + (ground ? this.ledgeCost(ground, 1, SAFE_MARGIN.takeOff) : COST.ledge);
    this.takeOff(ball);
    return true;
  }

  private takeOff(ball: PredictedBall): void {
    ball.flight = ball.tick;
    ball.clearAt = ball.tick + TAKE_OFF_TICKS;
  }

  /** Velocity Verlet: half a kick, the contacts and the drift, and the other half. */
  private move(ball: PredictedBall, steer: number): void {
    const { level, time } = this.horizon;
    const half = TICK / 2;
    const kickX = (half / BALL_MASS) * motion.steerForce(steer, ball.vx);
    const kickZ = (half / BALL_MASS) * motion.driveForce(level.speed, time + ball.tick * TICK, ball.z, ball.vz);
    ball.vx += kickX;
    ball.vy -= half * GRAVITY;
    ball.vz += kickZ;
    if (this.solids > 0) this.collide(ball);
    ball.x += ball.vx * TICK;
    ball.y += ball.vy * TICK;
    ball.z += ball.vz * TICK;
    ball.vx += kickX;
    ball.vy -= half * GRAVITY;
    ball.vz += kickZ;
    ball.tick++;
  }

  /** What the ball rests on comes first, since that decides the path along which it may hit something else. */
  private collide(ball: PredictedBall): void {
    const { contacts, solids } = this;
    const forward = ball.vz;
    for (let i = 0; i < solids; i++) {
      if (contacts[i].distance > BALL_RADIUS + SLOP / 2) continue;
      contacts[i].separate(ball);
      contacts[i].collide(ball);
    }
    for (let i = 0; i < solids; i++) {
      const contact = contacts[i];
      if (contact.distance <= BALL_RADIUS + SLOP / 2 || !contact.sweep(ball)) continue;
      const { vx, vy, vz } = ball;
      contact.collide(ball);
      if (-vy > GENTLE_LANDING) ball.cost += this.ledgeCost(contact, -1, -vy * SAFE_MARGIN.landing);
      // The drift will use the new velocity for the whole tick, but until the impact the ball had the old one.
      ball.x += (vx - ball.vx) * contact.time;
      ball.y += (vy - ball.vy) * contact.time;
      ball.z += (vz - ball.vz) * contact.time;
    }
    if (forward - ball.vz > GENTLE_BUMP) ball.cost += COST.bump * (forward - ball.vz - GENTLE_BUMP);
  }

  private judge(ball: PredictedBall): void {
    const { level, time, floors } = this.horizon;
    const finish = level.finish.position;
    const lag = level.speed * (time + ball.tick * TICK) - ball.z;
    // With its centre under the lowest platform's top, the ball is lost before the game says so.
    if ((ball.y < floors[ball.tick - 1] && ball.vy < 0) || lag > motion.CRASH_LAG) this.lose(ball);
    else if (ball.z < finish[2] || ball.outcome !== 'running') return;
    else if (ball.y >= finish[1] - BALL_RADIUS) ball.outcome = 'finished';
    else this.lose(ball);
  }

  private lose(ball: PredictedBall): void {
    if (ball.outcome === 'lost') return;
    ball.outcome = 'lost';
    ball.cost += COST.loss + COST.lostTick * (MOVES * MOVE_TICKS - ball.tick);
  }
}
