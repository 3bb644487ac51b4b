/** Keeps a drive on the stage: its session and view, through changes of track and solver and the arrival of Havok. */
import { DriveSession, VEHICLES } from '../../hover/drive-session.js';
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName, World } from '../../physics/world.js';
import { builtInTrack, TRACK_NAMES } from '../../track/built-in.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { DriveView } from './drive-view.js';

const DEFAULT_TRACK = 'grand-tour';
/** In milliseconds. The idle solver builds a new track after its first picture, but before the player is under way. */
const PREPARE_DELAY = 100;

function otherSolver(solver: SolverName): SolverName {
  return solver === 'havok' ? 'custom' : 'havok';
}

async function makeWorld(context: SceneContext, solver: SolverName): Promise<World> {
  if (solver === 'custom') return createWorld({ solver });
  const havok = await context.havok;
  if (!havok) throw new Error('Havok is not loaded');
  return createWorld({ solver, havok, scene: context.stage.scene });
}

export class DriveHost {
  /** Replaced when the track changes: read it afresh. */
  view: DriveView;
  havok: 'loading' | 'ready' | 'failed' = 'loading';
  /** Resolves once a switch of solver has nothing to wait for. */
  readonly settled: Promise<void>;
  /** Differs from the session's only while Havok loads. */
  private wantedSolver: SolverName;
  private preparing = 0;

  /** Starts what the address asks for. Our solver drives at once; only an address that names Havok waits for it. */
  static async start(context: SceneContext): Promise<DriveHost> {
    const { address } = context;
    const track = builtInTrack(address.choice('track', TRACK_NAMES, DEFAULT_TRACK));
    const vehicle = address.choice('vehicle', VEHICLES, 'board');
    const asked = address.choice('solver', SOLVERS, 'custom');
    const solver = asked === 'havok' && (await context.havok) ? 'havok' : 'custom';
    const session = await DriveSession.create({
      track,
      vehicle,
      solver,
      makeWorld: (name) => makeWorld(context, name),
    });
    return new DriveHost(context, session);
  }

  private constructor(
    private readonly context: SceneContext,
    readonly session: DriveSession,
  ) {
    this.view = new DriveView(context.stage, session);
    this.wantedSolver = session.solver;
    this.settled = context.havok.then(async (havok) => {
      this.havok = havok && (await this.attempt(this.prepareIdleSolver())) ? 'ready' : 'failed';
      this.useSolver(this.havok === 'ready' ? this.wantedSolver : session.solver);
    });
  }

  setTrack(name: string): void {
    const { context, session } = this;
    session.setTrack(builtInTrack(name));
    this.view.dispose();
    this.view = new DriveView(context.stage, session);
    context.notices.flash(session.track.description);
    this.updateAddress();
    clearTimeout(this.preparing);
    if (this.havok === 'ready') {
      this.preparing = window.setTimeout(() => void this.attempt(this.prepareIdleSolver()), PREPARE_DELAY);
    }
  }

  switchSolver(): void {
    const { notices } = this.context;
    if (this.havok === 'failed') return notices.flash('Havok failed to load, so there is nothing to switch to.');
    const solver = otherSolver(this.wantedSolver);
    if (this.havok === 'loading' && solver === 'havok') notices.flash('Havok takes over as soon as it has loaded.');
    this.useSolver(solver);
    this.updateAddress();
  }

  switchVehicle(): void {
    this.session.switchVehicle();
    this.updateAddress();
  }

  /** Both worlds exist once Havok is ready, so the switch is then made before this returns. */
  private useSolver(solver: SolverName): void {
    this.wantedSolver = solver;
    if (this.havok === 'ready') void this.attempt(this.session.switchSolver(solver));
    this.context.redraw();
  }

  private prepareIdleSolver(): Promise<void> {
    return this.session.prepareSolver(otherSolver(this.session.solver));
  }

  /** Resolves to whether `change` was made, and says so on the page if it was not. */
  private async attempt(change: Promise<void>): Promise<boolean> {
    try {
      await change;
      return true;
    } catch (error) {
      this.context.notices.warn(`The other solver could not be started: ${messageOf(error)}`);
      this.wantedSolver = this.session.solver;
      this.updateAddress();
      return false;
    }
  }

  private updateAddress(): void {
    const { address } = this.context;
    address.set('scene', 'drive');
    address.set('track', this.session.track.name);
    address.set('solver', this.wantedSolver);
    address.set('vehicle', this.session.vehicle === 'board' ? null : this.session.vehicle);
  }
}
