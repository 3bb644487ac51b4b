/** Moves a ghost by the game's own forces and rules, and adds up what its path costs. */
import type { RunnerGame } from '../../game.js';
import type { Gem, Pad, Platform } from '../../level.js';
import * as motion from '../../motion.js';
import { BALL_MASS, BALL_RADIUS, GRAVITY, TOUCH_REACH } from '../../motion.js';
import { Contact, SLOP } from './contact.js';
import { ADRIFT, Ghost, ROLLING, TAKE_OFF_TICKS } from './ghost.js';
import { Guide } from './guide.js';
import { Outlook, SIGHT, TICK } from './outlook.js';
import { GUIDE_MOVES, MOVE_TICKS, MOVES } from './plan.js';
import type { Plan } from './plan.js';
import { COMFORT, COST, risk } from './risks.js';

/** In metres. A platform's edge is within reach of the ball's next move if its surface is this near. */
const MOVE_REACH = 0.35;
/** In m/s: a fall, and a loss of forward speed, that are too slight to count as risks. */
const GENTLE_LANDING = 0.4;
const GENTLE_BUMP = 0.3;

export class Predictor {
  /** The ball as it is now. */
  readonly start = new Ghost();
  readonly guide = new Guide(GUIDE_MOVES);
  private readonly outlook = new Outlook(GUIDE_MOVES * MOVE_TICKS);
  private collected: ReadonlySet<Gem> = new Set();
  /** The platforms that the ghost touches or may hit in this tick are the first `solids` of these. */
  private readonly contacts = [new Contact()];
  private solids = 0;
  private canJumpNow = false;
  private ground: Contact | null = null;

  observe(game: RunnerGame): void {
    this.outlook.survey(game.level, game.index, game.time);
    this.start.read(game);
    this.guide.chart(this.outlook, this.start.x);
    this.collected = game.collected;
    this.canJumpNow = game.canJump;
  }

  /** Holds `steer` for some ticks. Returns false, with the ghost unmoved, if it is asked to jump and cannot. */
  advance(ghost: Ghost, ticks: number, steer: number, jump: boolean): boolean {
    const end = ghost.tick + ticks;
    for (let first = true; ghost.tick < end && ghost.fate === 'running'; first = false) {
      this.sense(ghost);
      if (first && jump && !this.jump(ghost)) return false;
      this.move(ghost, steer);
      ghost.cost += COST.steer * steer * steer;
      this.judge(ghost);
    }
    return true;
  }

  /** Plays one move of a plan. As in the game, a jump that is asked for in the air does nothing. */
  follow(ghost: Ghost, { steer, jump }: Plan, move: number): void {
    if (jump[move] === 1 && this.advance(ghost, MOVE_TICKS, steer[move], true)) return;
    this.advance(ghost, MOVE_TICKS, steer[move], false);
  }

  private sense(ghost: Ghost): void {
    const { pieces, starts } = this.outlook;
    /** From the side of the platform below, if there is one, or else of the nearest ahead or behind. */
    let margin = -Infinity;
    this.solids = 0;
    this.ground = null;
    for (let i = starts[ghost.tick], end = starts[ghost.tick + 1]; i < end; i++) {
      const box = pieces[i];
      const isPlatform = box.kind === 'platform';
      if (Math.abs(ghost.z - box.z) > box.depth + (isPlatform ? BALL_RADIUS + ghost.vz * TICK : SIGHT)) continue;
      const contact = (this.contacts[this.solids] ??= new Contact());
      contact.measure(box, ghost);
      if (!isPlatform) {
        if (contact.distance < SIGHT) this.meet(ghost, contact);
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
      if (inReach && side >= 0 && end >= 0 && ghost.tick >= ghost.clearAt) this.ground = contact;
    }
    if (margin > -Infinity) ghost.cost += COST.edge * risk(margin, COMFORT.edge);
    if (this.ground) {
      ghost.flight = ROLLING;
    } else if (ghost.flight < 0) {
      ghost.flight = ADRIFT;
      ghost.cost += COST.adrift;
    }
  }

  /** Of being near the platform's far end (`way` 1) or its near end (-1). */
  private brinkCost({ box, localX, localZ }: Contact, way: number, comfort: number): number {
    const across = Math.abs(box.sinYaw) > Math.abs(box.cosYaw);
    const room = across
      ? box.halfX + way * Math.sign(box.sinYaw) * localX
      : box.halfZ - way * Math.sign(box.cosYaw) * localZ;
    return COST.brink * risk(room / this.outlook.level.speed, comfort);
  }

  private meet(ghost: Ghost, { box, distance, localX }: Contact): void {
    if (box.kind === 'obstacle') {
      ghost.cost += COST.obstacle * risk(distance - TOUCH_REACH.obstacle, COMFORT.obstacle);
      if (distance < TOUCH_REACH.obstacle) this.lose(ghost);
    } else if (box.kind === 'pad') {
      if (distance >= TOUCH_REACH.pad || box.piece === ghost.pad) return;
      ghost.pad = box.piece;
      ghost.vy = motion.padVelocity(box.piece as Pad, this.outlook.time + ghost.tick * TICK, ghost.y);
      // A throw that only just catches the pad's side may be missed.
      ghost.cost += COST.brink * risk(box.halfX - Math.abs(localX), COMFORT.pad);
      this.takeOff(ghost);
    } else if (distance < TOUCH_REACH.gem && box.piece !== ghost.gem) {
      ghost.gem = box.piece;
      if (!this.collected.has(box.piece as Gem)) ghost.cost += COST.gem;
    }
  }

  private jump(ghost: Ghost): boolean {
    const { ground, outlook } = this;
    // A jump just after the ground has ended is a last resort, and is never planned ahead.
    if (ghost.tick < ghost.clearAt || !(ground || (ghost.tick === 0 && this.canJumpNow))) return false;
    ghost.vy = ground ? motion.jumpVelocity(outlook.level, ground.box.piece as Platform) : outlook.level.jumpSpeed;
    ghost.cost += COST.jump + (ground ? this.brinkCost(ground, 1, COMFORT.takeOff) : COST.brink);
    this.takeOff(ghost);
    return true;
  }

  private takeOff(ghost: Ghost): void {
    ghost.flight = ghost.tick;
    ghost.clearAt = ghost.tick + TAKE_OFF_TICKS;
  }

  /** Velocity Verlet: half a kick, the contacts and the drift, and the other half. */
  private move(ghost: Ghost, steer: number): void {
    const { level, time } = this.outlook;
    const half = TICK / 2;
    const kickX = (half / BALL_MASS) * motion.steerForce(steer, ghost.vx);
    const kickZ = (half / BALL_MASS) * motion.driveForce(level.speed, time + ghost.tick * TICK, ghost.z, ghost.vz);
    ghost.vx += kickX;
    ghost.vy -= half * GRAVITY;
    ghost.vz += kickZ;
    if (this.solids > 0) this.collide(ghost);
    ghost.x += ghost.vx * TICK;
    ghost.y += ghost.vy * TICK;
    ghost.z += ghost.vz * TICK;
    ghost.vx += kickX;
    ghost.vy -= half * GRAVITY;
    ghost.vz += kickZ;
    ghost.tick++;
  }

  /** What the ball rests on comes first, since that decides the path along which it may hit something else. */
  private collide(ghost: Ghost): void {
    const { contacts, solids } = this;
    const forward = ghost.vz;
    for (let i = 0; i < solids; i++) {
      if (contacts[i].distance > BALL_RADIUS + SLOP / 2) continue;
      contacts[i].separate(ghost);
      contacts[i].collide(ghost);
    }
    for (let i = 0; i < solids; i++) {
      const contact = contacts[i];
      if (contact.distance <= BALL_RADIUS + SLOP / 2 || !contact.sweep(ghost)) continue;
      const { vx, vy, vz } = ghost;
      contact.collide(ghost);
      if (-vy > GENTLE_LANDING) ghost.cost += this.brinkCost(contact, -1, -vy * COMFORT.landing);
      // The drift will use the new velocity for the whole tick, but until the blow the ball had the old one.
      ghost.x += (vx - ghost.vx) * contact.time;
      ghost.y += (vy - ghost.vy) * contact.time;
      ghost.z += (vz - ghost.vz) * contact.time;
    }
    if (forward - ghost.vz > GENTLE_BUMP) ghost.cost += COST.bump * (forward - ghost.vz - GENTLE_BUMP);
  }

  private judge(ghost: Ghost): void {
    const { level, time, floors } = this.outlook;
    const finish = level.finish.position;
    const lag = level.speed * (time + ghost.tick * TICK) - ghost.z;
    // With its centre under the lowest platform's top, the ball is lost before the game says so.
    if ((ghost.y < floors[ghost.tick - 1] && ghost.vy < 0) || lag > motion.CRASH_LAG) this.lose(ghost);
    else if (ghost.z < finish[2] || ghost.fate !== 'running') return;
    else if (ghost.y >= finish[1] - BALL_RADIUS) ghost.fate = 'finished';
    else this.lose(ghost);
  }

  private lose(ghost: Ghost): void {
    if (ghost.fate === 'lost') return;
    ghost.fate = 'lost';
    ghost.cost += COST.loss + COST.lostTick * (MOVES * MOVE_TICKS - ghost.tick);
  }
}
