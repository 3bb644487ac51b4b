/** A time trial on the page's drive: countdown, lap, result, and again. */
import { quantizeInput } from '../../../drive/run/inputs.js';
import type { Command } from '../../../drive/run/commands.js';
import type { SetupOptions } from '../../../drive/run/run-setup.js';
import { autopilot } from '../../../drive/autopilot/autopilot.js';
import type { Controls } from '../../../vehicles/board-input.js';
import { DEFAULT_STEP_RATE } from '../../../physics/clock.js';
import { aidsOfSetup } from '../../../drive/trial/aids.js';
import { Attempt } from '../../../drive/trial/attempt.js';
import type { StoredLap } from '../../../drive/trial/best-laps.js';
import { NO_PROGRESS } from '../../../drive/trial/gates.js';
import type { Progress } from '../../../drive/trial/gates.js';
import { medalFor } from '../../../drive/trial/medals.js';
import type { Medal } from '../../../drive/trial/medals.js';
import { messageOf } from '../../shell/notices.js';
import { readInput } from '../input/rider-input.js';
import type { DriveParts } from '../drive-extension.js';
import { playCue } from '../sound/cues.js';
import { openFriendsTrack, readFriend } from './friend-file.js';
import { Rivals } from './rivals.js';

const BEATS = 3;
/** In steps: one beat of the first countdown on a track, and of each later one. */
const [FIRST_BEAT, QUICK_BEAT] = [DEFAULT_STEP_RATE, DEFAULT_STEP_RATE / 3];
/** In steps past the line: the vehicle brakes for this long, and then waits. */
const RUN_OUT = 4 * DEFAULT_STEP_RATE;
/** Before and after a lap, these put the vehicle back on the line with the new line-up. */
const LINE_UP: ReadonlySet<Command['type']> = new Set(['solver', 'swap', 'vehicle']);

export type Phase = 'countdown' | 'racing' | 'finished';

interface Finish {
  readonly step: number;
  readonly isBest: boolean;
  /** The best that it was up against. */
  readonly beside: StoredLap | null;
}

export class Trial {
  readonly rivals: Rivals;
  /** Null outside a trial. */
  attempt: Attempt | null = null;
  finish: Finish | null = null;
  private beat = FIRST_BEAT;
  /** Steps until the start. */
  private wait = 0;
  /** An observer must not change the run, so a restart that one asks for waits for `settle`. */
  private due = false;
  private heard: Progress = NO_PROGRESS;
  private opened = 0;

  constructor(private readonly parts: DriveParts) {
    this.rivals = new Rivals(parts.context);
    parts.host.run.observe({
      onRestart: (restored) =>
        this.active && (restored || parts.host.session.race ? this.leave() : this.begin(FIRST_BEAT)),
      onStep: ([input]) => this.checkDriver(input),
      onCommand: ({ type }) => {
        this.due ||= this.active && (type === 'reset' || (LINE_UP.has(type) && this.phase !== 'racing'));
      },
    });
  }

  get active(): boolean {
    return this.attempt !== null;
  }
  get phase(): Phase {
    return this.wait > 0 ? 'countdown' : this.attempt?.finished ? 'finished' : 'racing';
  }
  /** 3, 2 and 1, and then 0. */
  get count(): number {
    return Math.ceil(this.wait / this.beat);
  }
  /** What the splits are held against. */
  get reference(): StoredLap | null {
    return this.finish ? this.finish.beside : this.rivals.best;
  }
  /** Of a lap that counts. */
  get medal(): Medal | null {
    const [lap, { medals }] = [this.attempt?.lap, this.rivals];
    return lap && medals ? medalFor(lap.time, medals) : null;
  }
  /** Whether tuning, gravity and materials allow a best. */
  get standard(): boolean {
    return aidsOfSetup(this.parts.host.run.setup).length === 0;
  }

  enter(): void {
    const { host, context } = this.parts;
    host.run.restart(host.session.track, { ...host.run.setup, race: null });
    this.begin(FIRST_BEAT);
    context.address.set('trial', '1');
  }

  /** The drive goes on from where it is. */
  leave(): void {
    this.attempt?.dispose();
    [this.attempt, this.finish, this.wait, this.due] = [null, null, 0, false];
    this.rivals.rest();
    this.parts.context.address.set('trial', null);
  }

  /** Each attempt is a run of its own, so that it can be simulated again from its inputs alone. */
  restart(setup: SetupOptions = this.parts.host.run.setup): void {
    const { run, session } = this.parts.host;
    run.restart(session.track, setup);
    this.begin(QUICK_BEAT);
  }

  /** Remembered tuning would come back with the next visit, so it goes too, if the player agrees. */
  useStandard(): void {
    const { host, context } = this.parts;
    if (Object.keys(context.settings.values.tuning).length > 0) {
      if (!confirm('Forget your tuning, and race with the standard settings?')) return;
      context.settings.change({ tuning: {} });
    }
    const { solver, twin, vehicle } = host.run.setup;
    this.restart({ solver, twin, vehicle });
  }

  settle(): void {
    if (this.due && !this.parts.host.subScene) this.restart();
  }

  /** Returns whether it has held the drive still, or moved it on itself. */
  step(): boolean {
    this.settle();
    if (!this.attempt) return false;
    if (this.wait > 0) {
      if (this.wait % this.beat === 0) playCue('countdown');
      if (--this.wait === 0) playCue('go');
      return true;
    }
    const { run, session } = this.parts.host;
    run.resume();
    if (!this.attempt.finished) this.finish = null;
    if (!this.finish) return false;
    if (run.steps < this.finish.step + RUN_OUT) run.step({ steer: autopilot(session).steer, brake: 1 });
    return true;
  }

  afterStep(): void {
    if (!this.attempt) return;
    const { progress, finished, lap } = this.attempt;
    if (finished && !this.finish) {
      const beside = this.rivals.best;
      this.finish = { step: this.parts.host.run.steps, beside, isBest: lap !== null && this.rivals.offer(lap) };
      playCue(this.medal ? 'medal' : progress.missed === null ? 'finish' : 'missed');
    } else if (progress.splits.length > this.heard.splits.length) playCue('checkpoint');
    else if (progress.missed !== null && this.heard.missed === null) playCue('missed');
    this.heard = progress;
  }

  /** A file that is refused changes nothing. Of two that are being read, the later wins. */
  async raceFile(file: File): Promise<void> {
    const { host, context } = this.parts;
    const turn = ++this.opened;
    try {
      const friend = await readFriend(file);
      if (turn !== this.opened || host.subScene) return;
      this.rivals.invite(friend);
      openFriendsTrack(host, friend);
      this.enter();
      context.notices.flash(friend.summary);
    } catch (error) {
      context.notices.warn(messageOf(error));
    }
    context.redraw();
  }

  private begin(beat: number): void {
    const { run, session } = this.parts.host;
    this.attempt?.dispose();
    this.attempt = new Attempt(run);
    [this.finish, this.due, this.heard] = [null, false, NO_PROGRESS];
    [this.beat, this.wait] = [beat, BEATS * beat];
    this.rivals.follow(session);
  }

  private checkDriver(acted: Controls): void {
    const { host, context } = this.parts;
    if (!this.attempt) return;
    // Only a recording that is being taken over moves the drive from off the stage.
    if (host.subScene) return this.leave();
    const held = quantizeInput(readInput(context.controls));
    if (JSON.stringify(held) !== JSON.stringify(acted)) this.attempt.helpedBy('autopilot');
    if (context.playback.slow) this.attempt.helpedBy('slow');
  }
}
