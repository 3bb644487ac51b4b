/** A drive with its twin and its past. Every input and command goes through here, so that none is missed. */
import { checkFinite, checkObject, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import type { Track } from '../../track/track.js';
import type { BoardInput, Controls } from '../../vehicles/board-input.js';
import { DriveSession } from '../drive-session.js';
import type { WorldMaker } from '../drive-worlds.js';
import { unpackFrame } from '../rewind/frames.js';
import { Timeline } from '../rewind/timeline.js';
import type { Moment } from '../rewind/timeline.js';
import { checkDrop, checkGrab } from '../sandbox/sandbox.js';
import { applyToDrive, checkAgainst, checkCommand, isSolverCommand } from './commands.js';
import type { Command, SolverCommand } from './commands.js';
import { quantizeInput } from './inputs.js';
import type { EndedRun, RunObserver, Sides } from './run-observer.js';
import { inputCount, otherSolver, setupSchema } from './run-setup.js';
import type { RunSetup, SetupOptions } from './run-setup.js';

/** In milliseconds, from any origin. It only measures, and never changes a result. */
type Clock = () => number;

export interface RunOptions extends SetupOptions {
  readonly track: Track;
  /** Makes an empty world, at most once for each solver. Leader and twin share the two. */
  readonly makeWorld?: WorldMaker;
  /** Without one, every step time reads 0. */
  readonly clock?: Clock;
}

/** Read from `leader` and `twin`, but change them only through the run. */
export class DriveRun {
  private readonly twinSession: DriveSession;
  private readonly observers = new Set<RunObserver>();
  private twinned = false;
  private past: Timeline;
  private origin: RunSetup;
  /** While scrubbing: the moment on show, and the present to go back to. */
  private visit: { readonly moment: Moment; readonly present: Sides } | null = null;
  private stepTimes = { leader: 0, twin: 0 };

  static async create(options: RunOptions): Promise<DriveRun> {
    checkObject('a run', options);
    const { track, makeWorld, clock = () => 0, ...rest } = options;
    const setup = checkAgainst('options', setupSchema, rest);
    const leader = await DriveSession.create({ track, makeWorld, solver: setup.solver });
    try {
      if (setup.twin) await leader.prepareSolver(otherSolver(setup.solver));
      return new DriveRun(leader, clock, setup);
    } catch (error) {
      leader.dispose();
      throw error;
    }
  }

  private constructor(
    /** The same object for the run's whole life: a swap changes the solver inside it. */
    readonly leader: DriveSession,
    private readonly clock: Clock,
    setup: RunSetup,
  ) {
    this.twinSession = leader.createTwin();
    this.origin = setup;
    this.past = this.begin(setup);
  }

  /** Null outside twin mode, and otherwise always the same object. */
  get twin(): DriveSession | null {
    return this.twinned ? this.twinSession : null;
  }
  /** The step on show, counted from the start of the run. */
  get steps(): number {
    return this.visit?.moment.step ?? this.past.last;
  }
  /** `seek` reaches the steps from `first` to `last`. */
  get timeline(): Pick<Timeline, 'first' | 'last' | 'size' | 'leaders'> {
    return this.past;
  }
  /** Whether a past moment is on show. */
  get scrubbing(): boolean {
    return this.visit !== null;
  }
  /** How the run stood at step 0. */
  get start(): RunSetup {
    return this.origin;
  }
  /** How it stands now. */
  get setup(): RunSetup {
    const { solver, vehicle, tuning, world, sandbox, race } = this.leader;
    return { solver, twin: this.twinned, vehicle, tuning, gravity: world.gravity, materials: sandbox.materials, race };
  }
  /** What each side's last step took. */
  get stepMilliseconds(): Readonly<Record<keyof Sides, number>> {
    return this.stepTimes;
  }
  /** Whether both worlds exist, which a switch of solver and twin mode need. */
  get prepared(): boolean {
    return SOLVERS.every((solver) => this.leader.isReady(solver));
  }

  /** Makes the idle solver's world and builds the track in it. After a new track, it spares the next switch a hitch. */
  async prepare(): Promise<void> {
    if (!this.twinned) await this.leader.prepareSolver(otherSolver(this.leader.solver));
  }

  /** Returns a function that unsubscribes. */
  observe(observer: RunObserver): () => void {
    this.observers.add(observer);
    return () => void this.observers.delete(observer);
  }

  /** One step of both sides, with an input for each person. While scrubbing, it first resumes. */
  step(...inputs: BoardInput[]): void {
    const controls = Array.from({ length: inputCount(this.origin) }, (_, i) => quantizeInput(inputs[i] ?? {}));
    this.resume();
    const { leader, twin } = this;
    this.stepTimes = { leader: this.timeStep(leader, controls), twin: twin ? this.timeStep(twin, controls) : 0 };
    this.past.noteStep(controls, leader, twin);
    for (const observer of this.observers) observer.onStep?.(controls, this.steps);
  }

  /** Done when it returns. While scrubbing, it first resumes. A refusal is an `InputError`, and changes nothing. */
  apply(given: Command): void {
    const command = checkCommand(given);
    this.checkPossible(command);
    this.resume();
    if (isSolverCommand(command)) this.arrange(command);
    else for (const drive of this.drives()) applyToDrive(drive, command);
    this.past.noteCommand(command);
    for (const observer of this.observers) observer.onCommand?.(command, this.steps);
  }

  /**
   * Puts `leader` and `twin` as they were at `step`, and returns the step shown, which among many bodies may be a few
   * before. Nothing is lost until play resumes: seeking `timeline.last` comes back to the present.
   */
  seek(step: number): number {
    const { visit } = this;
    if (checkFinite('step', step) >= this.past.last) {
      if (visit) this.show(visit.present);
      this.visit = null;
      return this.steps;
    }
    const moment = this.past.momentAt(step);
    if (moment === visit?.moment) return moment.step;
    this.visit = { moment, present: visit?.present ?? this.save() };
    this.show({ leader: unpackFrame(moment.leader), twin: moment.twin && unpackFrame(moment.twin) });
    return moment.step;
  }

  /** Makes the moment on show the present, and drops what came after it. */
  resume(): void {
    if (!this.visit) return;
    const { moment } = this.visit;
    this.visit = null;
    this.past.cutAt(moment, this.leader, this.twin);
    for (const observer of this.observers) observer.onRewind?.(moment.step);
  }

  /** Restarts on another track, with the present setup. */
  setTrack(track: Track): void {
    this.restart(track, this.setup);
  }

  /** Starts a new run, just as `create` would. If it is refused, the present one is kept. Returns the one that it ends. */
  restart(track: Track, options: SetupOptions = {}): EndedRun {
    const setup = checkAgainst('setup', setupSchema, options);
    if (setup.twin || setup.solver !== this.leader.solver) this.checkPrepared();
    const ended = this.leaveFor(track, setup.solver);
    this.origin = setup;
    this.past = this.begin(setup);
    this.announceRestart(ended, null);
    return ended;
  }

  /** Goes on with a run that a restart ended, with its past. */
  restore(run: EndedRun): void {
    const ended = this.leaveFor(run.track, run.sides.leader.world.solver);
    this.twinSession.rejoin(this.leader);
    this.show(run.sides);
    this.origin = run.start;
    this.past = run.timeline;
    this.announceRestart(ended, run);
  }

  dispose(): void {
    this.observers.clear();
    this.twinSession.dispose();
    this.leader.dispose();
  }

  private timeStep(drive: DriveSession, controls: readonly Controls[]): number {
    const start = this.clock();
    drive.advance(controls);
    return this.clock() - start;
  }

  /** Puts the leader at the start of `track`. If the track is refused, nothing has changed. */
  private leaveFor(track: Track, solver: SolverName): EndedRun {
    const shown = this.save();
    const ended = {
      track: this.leader.track,
      start: this.origin,
      sides: this.visit?.present ?? shown,
      timeline: this.past,
    };
    try {
      this.leader.goTo(shown.leader, solver);
      this.leader.setTrack(track);
    } catch (error) {
      this.show(shown);
      throw error;
    }
    this.visit = null;
    return ended;
  }

  private announceRestart(ended: EndedRun, restored: EndedRun | null): void {
    for (const observer of this.observers) observer.beforeRestart?.(ended);
    for (const observer of this.observers) observer.onRestart?.(restored);
  }

  private begin({ twin, vehicle, tuning, gravity, materials, race }: RunSetup): Timeline {
    const { leader } = this;
    leader.setTuning(tuning);
    leader.switchVehicle(vehicle);
    leader.useSandbox({ type: 'gravity', gravity });
    leader.reset(materials, race);
    this.twinned = twin;
    if (twin) this.sync();
    else this.twinSession.rejoin(leader);
    // A copy of Havok's world is rounded to single precision. After a reset each side starts as it would alone.
    this.twin?.reset();
    return new Timeline(leader, this.twin);
  }

  private arrange(command: SolverCommand): void {
    const { leader, twin } = this;
    switch (command.type) {
      case 'solver':
        if (command.solver === leader.solver) return;
        return twin ? leader.swapWith(twin) : void leader.switchSolver(command.solver);
      case 'twin':
        if (command.on && !twin) this.sync();
        this.twinned = command.on;
        return;
      case 'swap':
        if (twin) leader.swapWith(twin);
        return;
      case 'sync':
        if (twin) this.sync();
    }
  }

  private sync(): void {
    this.twinSession.copy(this.leader, otherSolver(this.leader.solver));
  }

  /** Refuses what the schema cannot, before a future is dropped for it. */
  private checkPossible(command: Command): void {
    if (command.type === 'solver' && command.solver !== this.leader.solver) this.checkPrepared();
    if (command.type === 'twin' && command.on) this.checkPrepared();
    if (command.type === 'vehicle' && this.leader.race) refuse('vehicle', 'left alone in a race', command.vehicle);
    if (command.type === 'respawn' && (command.rider ?? 0) >= inputCount(this.origin)) {
      refuse('rider', 'the number of a person', command.rider);
    }
    if (command.type === 'add' || command.type === 'assemble') checkDrop(this.leader.world, command);
    if (command.type === 'grab') checkGrab(this.leader.sandbox, this.leader.world, command.id);
  }

  private checkPrepared(): void {
    if (!this.prepared) throw new InputError(`the ${otherSolver(this.leader.solver)} solver has not been prepared`);
  }

  private drives(): DriveSession[] {
    return this.twinned ? [this.leader, this.twinSession] : [this.leader];
  }

  private save(): Sides {
    return { leader: this.leader.save(), twin: this.twin?.save() ?? null };
  }

  private show({ leader, twin }: Sides): void {
    this.leader.goTo(leader, leader.world.solver);
    if (twin) this.twinSession.goTo(twin, twin.world.solver);
    this.twinned = twin !== null;
  }
}
