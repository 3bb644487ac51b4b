/** A drive with its twin and its past. Every input and command goes through here, so that none is missed. */
import type { BoardInput, Controls } from '../../vehicles/board-input.js';
import { checkDrop, checkGrab } from '../sandbox/sandbox.js';
import { DriveSession } from '../drive-session.js';
import type { DriveState } from '../drive-session.js';
import type { WorldMaker } from '../drive-worlds.js';
import { checkFinite, checkObject } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../../physics/world.js';
import type { Track } from '../../track/track.js';
import { TwinMonitor } from '../../compare/twin/twin-monitor.js';
import { applyToDrive, checkAgainst, checkCommand, isSolverCommand } from './commands.js';
import type { Command, SolverCommand } from './commands.js';
import { stepSide } from './drive-side.js';
import type { Clock } from './drive-side.js';
import { quantizeInput } from './inputs.js';
import { otherSolver, setupSchema } from './run-setup.js';
import type { RunSetup, SetupOptions } from './run-setup.js';
import { unpackFrame } from '../rewind/frames.js';
import { KEYFRAME_INTERVAL, REWIND_STEPS, Timeline } from '../rewind/timeline.js';
import type { Moment } from '../rewind/timeline.js';

export interface RunOptions extends SetupOptions {
  readonly track: Track;
  /** Makes an empty world, at most once for each solver. Leader and twin share the two. */
  readonly makeWorld?: WorldMaker;
  /** Without one, every step time reads 0. */
  readonly clock?: Clock;
}

/** Each is called once the thing is done. `step` counts the steps taken since the run started. */
export interface RunObserver {
  /** `input` is rounded, as it acted. The first step is 1. */
  onStep?(input: Controls, step: number): void;
  /** It came after step `step` and before the next. */
  onCommand?(command: Command, step: number): void;
  /** Play goes on from just after step `step`: later steps are gone, and so are the commands at `step` and later. */
  onRewind?(step: number): void;
  /** The run is at step 0 of `run.leader.track`, with no past. The `reset` command is not a restart. */
  onRestart?(setup: RunSetup): void;
}

/** Both sides at one moment. Each state's world names its solver. */
interface Sides {
  readonly leader: DriveState;
  readonly twin: DriveState | null;
}

/** Read from `leader` and `twin`, but change them only through the run. */
export class DriveRun {
  readonly monitor = new TwinMonitor(REWIND_STEPS + KEYFRAME_INTERVAL);

  private readonly companion: DriveSession;
  private readonly observers = new Set<RunObserver>();
  private twinned = false;
  private past: Timeline;
  private origin: RunSetup;
  /** While scrubbing: the moment on show, and the present to go back to. */
  private visit: { readonly moment: Moment; readonly present: Sides } | null = null;
  private lastStepTime = 0;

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
    this.companion = leader.companion();
    this.origin = setup;
    this.past = this.begin(setup);
  }

  /** Null outside twin mode, and otherwise always the same object. */
  get twin(): DriveSession | null {
    return this.twinned ? this.companion : null;
  }
  /** The step on show, counted from the start of the run. */
  get steps(): number {
    return this.visit?.moment.step ?? this.past.last;
  }
  /** `seek` reaches the steps from `first` to `last`. */
  get timeline(): Pick<Timeline, 'first' | 'last' | 'size'> {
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
    const { solver, vehicle, tuning, world, sandbox } = this.leader;
    return { solver, twin: this.twinned, vehicle, tuning, gravity: world.gravity, materials: sandbox.materials };
  }
  /** What the leader's last step took. */
  get stepMilliseconds(): number {
    return this.lastStepTime;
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

  /** One step of both sides. While scrubbing, it first resumes. */
  step(input: BoardInput = {}): void {
    const controls = quantizeInput(input);
    this.resume();
    const { leader, twin, clock } = this;
    const side = stepSide(leader, controls, clock);
    this.lastStepTime = side.stepMilliseconds;
    if (twin) this.monitor.record(this.steps + 1, side, stepSide(twin, controls, clock));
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
    if (command.type === 'reset') this.monitor.clearDivergence();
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
    this.monitor.rewind(moment.step);
    for (const observer of this.observers) observer.onRewind?.(moment.step);
  }

  /** Restarts on another track, with the present setup. */
  setTrack(track: Track): void {
    this.restart(track, this.setup);
  }

  /** Starts a new run, just as `create` would. If it is refused, the present one is kept. */
  restart(track: Track, options: SetupOptions = {}): void {
    const setup = checkAgainst('setup', setupSchema, options);
    if (setup.twin || setup.solver !== this.leader.solver) this.checkPrepared();
    const before = this.save();
    try {
      this.leader.goTo(before.leader, setup.solver);
      this.leader.setTrack(track);
    } catch (error) {
      this.show(before);
      throw error;
    }
    this.visit = null;
    this.origin = setup;
    this.past = this.begin(setup);
    for (const observer of this.observers) observer.onRestart?.(setup);
  }

  dispose(): void {
    this.observers.clear();
    this.companion.dispose();
    this.leader.dispose();
  }

  private begin({ twin, vehicle, tuning, gravity, materials }: RunSetup): Timeline {
    const { leader } = this;
    leader.setTuning(tuning);
    leader.switchVehicle(vehicle);
    leader.useSandbox({ type: 'gravity', gravity });
    leader.reset(materials);
    this.twinned = twin;
    if (twin) this.sync();
    else this.companion.rejoin(leader);
    // A copy of Havok's world is rounded to single precision. After a reset each side starts as it would alone.
    this.twin?.reset();
    this.monitor.clear();
    return new Timeline(leader, this.twin);
  }

  private arrange(command: SolverCommand): void {
    const { leader, twin } = this;
    switch (command.type) {
      case 'solver':
        if (command.solver === leader.solver) return;
        return twin ? leader.trade(twin) : void leader.switchSolver(command.solver);
      case 'twin':
        if (command.on && !twin) this.sync();
        if (!command.on) this.monitor.clearDivergence();
        this.twinned = command.on;
        return;
      case 'swap':
        if (twin) leader.trade(twin);
        return;
      case 'sync':
        if (twin) this.sync();
    }
  }

  private sync(): void {
    this.companion.copy(this.leader, otherSolver(this.leader.solver));
    this.monitor.clearDivergence();
  }

  /** Refuses what the schema cannot, before a future is dropped for it. */
  private checkPossible(command: Command): void {
    if (command.type === 'solver' && command.solver !== this.leader.solver) this.checkPrepared();
    if (command.type === 'twin' && command.on) this.checkPrepared();
    if (command.type === 'add') checkDrop(this.leader.world, command);
    if (command.type === 'grab') checkGrab(this.leader.sandbox, this.leader.world, command.id);
  }

  private checkPrepared(): void {
    if (!this.prepared) throw new InputError(`the ${otherSolver(this.leader.solver)} solver has not been prepared`);
  }

  private drives(): DriveSession[] {
    return this.twinned ? [this.leader, this.companion] : [this.leader];
  }

  private save(): Sides {
    return { leader: this.leader.save(), twin: this.twin?.save() ?? null };
  }

  private show({ leader, twin }: Sides): void {
    this.leader.goTo(leader, leader.world.solver);
    if (twin) this.companion.goTo(twin, twin.world.solver);
    this.twinned = twin !== null;
  }
}
