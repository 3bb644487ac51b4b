/** The rules of the ball runner, on either solver. */
import { clamp } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { checkBoolean, checkFinite, checkWholeNumber } from '../core/checks.js';
import type { Body, World } from '../physics/world.js';
import { GroundContact } from './ground-contact.js';
import { beatMark } from './level.js';
import type { Gem, Level, Piece, Platform } from './level.js';
import * as motion from './motion.js';
import { BALL_MASS, BALL_RADIUS, STEP } from './motion.js';
import { PieceIndex } from './piece-index.js';
import { PlatformBodies } from './platform-bodies.js';

export interface RunnerInput {
  /** From -1 to 1; 1 is to the right, which is -X. */
  readonly steer: number;
  /** While true, the ball jumps whenever it is on the ground. */
  readonly jump: boolean;
}

export const NO_INPUT: RunnerInput = { steer: 0, jump: false };

export type RunnerStatus = 'running' | 'finished' | 'fell' | 'crashed';

export type RunnerEvent =
  | { readonly type: 'jump' | 'finished' | 'fell' }
  /** `speed` is downward, in m/s. */
  | { readonly type: 'land'; readonly piece: Platform; readonly speed: number }
  | { readonly type: 'pad' | 'gem'; readonly piece: Piece }
  /** `piece` is the obstacle, or null for the side of a platform. */
  | { readonly type: 'crashed'; readonly piece: Piece | null }
  /** `error` is in seconds, positive when late. */
  | { readonly type: 'beat'; readonly beat: number; readonly error: number }
  | { readonly type: 'checkpoint'; readonly checkpoint: number };

const POINTS = { beat: 10, gem: 50, finish: 500, retry: -100 } as const;
/** Per second. It stops the ball within a second's travel past the finish. */
const FINISH_BRAKE = 2.5;

export class RunnerGame {
  readonly index: PieceIndex;
  /** Read-only outside the game, as are the fields below. */
  world: World;
  ball: Body;
  status: RunnerStatus = 'running';
  /** Of the song, in seconds. */
  time = 0;
  /** The ball's, read once a step. */
  position: Vec3 = vec3.ZERO;
  velocity: Vec3 = vec3.ZERO;
  /** The last one passed, as a place in `level.checkpoints`. */
  checkpoint = 0;
  /** Since the last start from the beginning. */
  retries = 0;
  /** What happened in the last step. */
  events: RunnerEvent[] = [];
  readonly collected = new Set<Gem>();
  /** For each beat passed, how late the ball reached its mark, in seconds. */
  readonly beatErrors: number[] = [];

  private readonly platforms: PlatformBodies;
  private groundContact = new GroundContact();
  private lastPad: Piece | null = null;

  /** Sets the world's gravity and adds bodies to it. From here on the game steps the world. */
  constructor(
    world: World,
    readonly level: Level,
  ) {
    world.setGravity([0, -motion.GRAVITY, 0]);
    this.world = world;
    this.index = new PieceIndex(level);
    this.platforms = new PlatformBodies(world, this.index);
    this.ball = this.spawn();
  }

  /** The platform under the ball, or null in the air. */
  get ground(): Platform | null {
    return this.groundContact.ground;
  }

  get grounded(): boolean {
    return this.ground !== null;
  }

  /** Whether a jump asked for now would happen in this step. */
  get canJump(): boolean {
    return this.groundContact.canJump(this.time);
  }

  /** From 0 to 1, and 1 only at the finish. */
  get progress(): number {
    const start = this.level.checkpoints[0].position[2];
    return clamp((this.position[2] - start) / (this.level.finish.position[2] - start), 0, 1);
  }

  get gems(): number {
    return this.collected.size;
  }

  get score(): number {
    const earned = POINTS.beat * this.beatErrors.length + POINTS.gem * this.gems;
    return Math.max(0, earned + (this.status === 'finished' ? POINTS.finish : 0) + POINTS.retry * this.retries);
  }

  /** In seconds, early or late. */
  get worstBeatError(): number {
    return this.beatErrors.reduce((worst, error) => Math.max(worst, Math.abs(error)), 0);
  }

  /** Advances by `STEP`. Once the try has ended, the ball only coasts, and time and score stand still. */
  step(input: RunnerInput): void {
    const steer = clamp(checkFinite('steer', input.steer), -1, 1);
    const jump = checkBoolean('jump', input.jump);
    if (this.events.length > 0) this.events = [];
    if (this.status !== 'running') return this.coast();

    const { position, velocity } = this;
    this.platforms.update(position[2], this.time);
    if (jump) this.groundContact.askJump(this.time);
    this.jumpIfAsked();
    const forward = motion.driveForce(this.level.speed, this.time, position[2], velocity[2]);
    this.ball.applyForce([motion.steerForce(steer, velocity[0]), 0, forward]);
    this.world.step(STEP);
    this.time += STEP;
    this.readBall();
    this.meetPieces(-velocity[1]);
    this.passMarks(position[2]);
    this.judge();
  }

  /** Starts again from a checkpoint, by default the last one passed. The song's time and later gems go back too. */
  retry(checkpoint = this.checkpoint): void {
    checkWholeNumber('checkpoint', checkpoint, 0, this.level.checkpoints.length - 1);
    this.retries = checkpoint === 0 ? 0 : this.retries + 1;
    this.checkpoint = checkpoint;
    this.dispose();
    this.ball = this.spawn();
  }

  /** Carries on in another world, whose own bodies are replaced. The old world is left as it is. */
  switchWorld(world: World): void {
    if (world === this.world) return;
    world.restore(this.world.snapshot());
    this.world = world;
    this.ball = world.getBody(this.ball.id)!;
    this.platforms.moveTo(world);
  }

  /** A second game at this very point, with bodies of its own in `world`, which must be another and hold none. */
  fork(world: World): RunnerGame {
    const fork = new RunnerGame(world, this.level);
    fork.status = this.status;
    fork.time = this.time;
    fork.checkpoint = this.checkpoint;
    fork.retries = this.retries;
    fork.groundContact = this.groundContact.clone();
    fork.lastPad = this.lastPad;
    for (const gem of this.collected) fork.collected.add(gem);
    fork.beatErrors.splice(0, Infinity, ...this.beatErrors);
    fork.ball.setPose(this.position, this.ball.rotation);
    fork.ball.setVelocity(this.velocity);
    fork.ball.setAngularVelocity(this.ball.angularVelocity);
    fork.readBall();
    return fork;
  }

  /** Takes the game's bodies out of the world, which can then serve another game. */
  dispose(): void {
    this.platforms.clear();
    if (!this.ball.removed) this.world.removeBody(this.ball);
  }

  private spawn(): Body {
    const { speed, beats, checkpoints } = this.level;
    const { time, position } = checkpoints[this.checkpoint];
    this.status = 'running';
    this.time = time;
    this.position = position;
    this.velocity = [0, 0, speed];
    this.groundContact = new GroundContact();
    this.lastPad = null;
    for (const gem of this.collected) if (gem.position[2] >= position[2]) this.collected.delete(gem);
    const passed = beats.filter((beat) => beat < time).length;
    this.beatErrors.splice(passed);
    while (this.beatErrors.length < passed) this.beatErrors.push(0);
    for (const piece of this.index.at(position[2])) {
      if (piece.kind === 'platform') this.groundContact.checkGround(piece, time, position);
    }
    this.events = [];
    return this.world.addBody({
      name: 'ball',
      shape: { type: 'sphere', radius: BALL_RADIUS },
      mass: BALL_MASS,
      friction: motion.FRICTION,
      restitution: motion.BALL_RESTITUTION,
      canSleep: false,
      position,
      velocity: this.velocity,
      angularVelocity: [speed / BALL_RADIUS, 0, 0],
    });
  }

  private readBall(): void {
    this.position = this.ball.position;
    this.velocity = this.ball.velocity;
  }

  private jumpIfAsked(): void {
    const platform = this.groundContact.jumpsFrom(this.time);
    if (!platform) return;
    this.takeOff(motion.jumpVelocity(this.level, platform));
    this.events.push({ type: 'jump' });
  }

  private takeOff(upward: number): void {
    this.ball.applyImpulse([0, BALL_MASS * (upward - this.velocity[1]), 0]);
    this.velocity = this.ball.velocity;
    this.groundContact.takeOff(this.time);
  }

  private meetPieces(fallSpeed: number): void {
    const wasGrounded = this.grounded;
    this.groundContact.ground = null;
    for (const piece of this.index.at(this.position[2])) {
      if (piece.kind === 'platform') this.groundContact.checkGround(piece, this.time, this.position);
      else if (motion.touches(piece, this.time, this.position)) this.touch(piece);
    }
    if (this.ground && !wasGrounded) {
      this.events.push({ type: 'land', piece: this.ground, speed: Math.max(0, fallSpeed) });
    }
  }

  private touch(piece: Exclude<Piece, Platform>): void {
    if (piece.kind === 'obstacle') {
      this.end({ type: 'crashed', piece });
    } else if (piece.kind === 'pad' && piece !== this.lastPad) {
      this.lastPad = piece;
      this.takeOff(motion.padVelocity(piece, this.time, this.position[1]));
      this.events.push({ type: 'pad', piece });
    } else if (piece.kind === 'gem' && !this.collected.has(piece)) {
      this.collected.add(piece);
      this.events.push({ type: 'gem', piece });
    }
  }

  private passMarks(lastZ: number): void {
    const { level, beatErrors } = this;
    const z = this.position[2];
    for (let beat = beatErrors.length; beat < level.beats.length && z >= beatMark(level, beat); beat++) {
      const overshoot = z > lastZ ? (z - beatMark(level, beat)) / (z - lastZ) : 0;
      const error = this.time - overshoot * STEP - level.beats[beat];
      beatErrors.push(error);
      this.events.push({ type: 'beat', beat, error });
    }
    // A ball that falls past a checkpoint has not reached it.
    const next = level.checkpoints.at(this.checkpoint + 1);
    if (next && z >= next.position[2] && this.grounded && this.status === 'running') {
      this.events.push({ type: 'checkpoint', checkpoint: ++this.checkpoint });
    }
  }

  private judge(): void {
    const { level, position } = this;
    const [, y, z] = position;
    if (y < this.index.floor(z) - motion.FALL_DEPTH) this.end({ type: 'fell' });
    else if (level.speed * this.time - z > motion.CRASH_LAG) this.end({ type: 'crashed', piece: null });
    else if (z >= level.finish.position[2])
      this.end({ type: y >= level.finish.position[1] - BALL_RADIUS ? 'finished' : 'fell' });
  }

  private end(event: RunnerEvent): void {
    if (this.status !== 'running') return;
    this.status = event.type as RunnerStatus;
    this.events.push(event);
  }

  /** A crashed ball stays where it broke, a lost one falls on, and a winner rolls to a stop. */
  private coast(): void {
    if (this.status === 'crashed') return;
    const { position, velocity } = this;
    if (this.status === 'finished') {
      this.platforms.update(position[2], this.time);
      this.ball.applyForce([motion.steerForce(0, velocity[0]), 0, -BALL_MASS * FINISH_BRAKE * velocity[2]]);
    }
    this.world.step(STEP);
    this.readBall();
  }
}
