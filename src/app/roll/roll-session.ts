/** A level being played: the wait before the start, the leader's game, and in twin mode its twin's. */
import { TwinMonitor } from '../../compare/twin/twin-monitor.js';
import type { TwinSide } from '../../compare/twin/side.js';
import type { World } from '../../physics/world.js';
import { RunnerGame } from '../../runner/game.js';
import type { RunnerInput, RunnerStatus } from '../../runner/game.js';
import type { Level } from '../../runner/level.js';
import { BALL_RADIUS, STEP } from '../../runner/motion.js';

export type RollStatus = 'ready' | RunnerStatus;

/** In seconds: how much of a twin run the plots can show. */
const TWIN_SPAN = 20;
/** In metres. Over a gap there is no ground, and the plot of height stays at this. */
const HEIGHT_REACH = 4;
/** In seconds. A lost ball is out of sight by then, and need not fall for as long as the page is left open. */
const LONGEST_COAST = 4;
/** The progress of a ball that falls past the finish line. */
const NEARLY_THERE = 0.99;

function emptied(world: World): World {
  for (const body of world.bodies.toReversed()) world.removeBody(body);
  return world;
}

function stepSide(game: RunnerGame, input: RunnerInput): TwinSide {
  const start = performance.now();
  game.step(input);
  const stepMilliseconds = performance.now() - start;
  const { world, ball, position } = game;
  const below = world.raycast(position, [0, -1, 0], HEIGHT_REACH + BALL_RADIUS, { ignore: ball });
  return { world, body: ball, stepMilliseconds, rideHeight: below ? below.distance - BALL_RADIUS : HEIGHT_REACH };
}

export class RollSession {
  /** Read-only outside the session, as are the fields below. */
  leader: RunnerGame;
  twin: RunnerGame | null = null;
  readonly monitor = new TwinMonitor(TWIN_SPAN / STEP);
  /** Of play, since the start from the beginning. */
  steps = 0;
  /** Seconds since the try ended. */
  ended = 0;
  /** Counts the times that the ball has been put somewhere. */
  spawns = 0;
  /** From 0 to 1, and 1 only for a win. It stops where the try ends, though a lost ball flies on. */
  progress = 0;
  private waiting = true;

  constructor(world: World, level: Level) {
    this.leader = new RunnerGame(world, level);
  }

  get status(): RollStatus {
    return this.waiting ? 'ready' : this.leader.status;
  }

  get lost(): boolean {
    return this.status === 'fell' || this.status === 'crashed';
  }

  start(): void {
    this.waiting = false;
  }

  /** Returns whether anything moved. Both balls get the one input. */
  step(input: RunnerInput): boolean {
    const { leader, twin, status } = this;
    if (status === 'ready') return false;
    if (status === 'running') this.steps++;
    else if ((this.ended += STEP) > LONGEST_COAST) return false;
    if (status === 'running' && twin?.status === 'running') {
      this.monitor.record(this.steps, stepSide(leader, input), stepSide(twin, input));
    } else {
      leader.step(input);
      twin?.step(input);
    }
    if (status === 'running') this.progress = Math.min(leader.progress, this.lost ? NEARLY_THERE : 1);
    const atCheckpoint = leader.events.some(({ type }) => type === 'checkpoint');
    if (atCheckpoint && twin && twin.status !== 'running') this.rejoin();
    return true;
  }

  /** From the last checkpoint, with no wait. */
  retry(): void {
    this.leader.retry();
    this.respawned(false);
  }

  /** Waits at the start of `level`, by default the present one. */
  restart(level = this.leader.level): void {
    this.leader = new RunnerGame(emptied(this.leader.world), level);
    this.steps = 0;
    this.monitor.clear();
    this.respawned(true);
  }

  /** `world` leads from here on. If it is the twin's, the two change places. */
  lead(world: World): void {
    if (this.twin?.world !== world) return this.leader.switchWorld(world);
    // A change of solver neither ends a try nor saves one.
    if (this.twin.status !== 'running' || this.leader.status !== 'running') this.rejoin();
    [this.leader, this.twin] = [this.twin, this.leader];
  }

  /** Puts a twin on the leader, in `world`, or with `null` takes it away. */
  setTwin(world: World | null): void {
    this.twin = world && this.leader.fork(emptied(world));
    this.monitor.clearDivergence();
  }

  rejoin(): void {
    this.setTwin(this.twin?.world ?? null);
  }

  private respawned(waiting: boolean): void {
    this.waiting = waiting;
    this.ended = 0;
    this.progress = this.leader.progress;
    this.spawns++;
    this.rejoin();
  }
}
