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

async function makeWorld(context: SceneContext, solver: SolverName): Promise<World> {
  if (solver === 'custom') return createWorld({ solver });
  const havok = await context.havok;
  if (!havok) throw new Error('Havok is not loaded');
  return createWorld({ solver, havok, scene: context.stage.scene });
}

export class DriveHost {
  /** Both are replaced when the track changes: read them afresh. */
  session: DriveSession;
  view: DriveView;
  havok: 'loading' | 'ready' | 'failed' = 'loading';
  /** Resolves once a switch of solver has nothing to wait for. */
  readonly settled: Promise<void>;
  private wanted: { track: string; solver: SolverName };
  /** Changes run one after another, as the stage can hold only one Havok world at a time. */
  private changes = Promise.resolve();
  private prepared: DriveSession | null = null;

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
    session: DriveSession,
  ) {
    this.session = session;
    this.view = new DriveView(context.stage, session);
    this.wanted = { track: session.track.name, solver: session.solver };
    this.settled = context.havok.then((havok) => {
      this.havok = havok ? 'ready' : 'failed';
      return this.queueChange();
    });
  }

  /** The track that is on the stage or on its way there. */
  get trackName(): string {
    return this.wanted.track;
  }

  setTrack(track: string): void {
    this.wanted = { ...this.wanted, track };
    this.updateAddress();
    void this.queueChange();
  }

  switchSolver(): void {
    const { notices } = this.context;
    if (this.havok === 'failed') return notices.flash('Havok failed to load, so there is nothing to switch to.');
    const solver = this.wanted.solver === 'havok' ? 'custom' : 'havok';
    if (this.havok === 'loading' && solver === 'havok') notices.flash('Havok takes over as soon as it has loaded.');
    this.wanted = { ...this.wanted, solver };
    this.updateAddress();
    void this.queueChange();
  }

  switchVehicle(): void {
    this.session.switchVehicle();
    this.updateAddress();
  }

  private updateAddress(): void {
    const { address } = this.context;
    address.set('scene', 'drive');
    address.set('track', this.wanted.track);
    address.set('solver', this.wanted.solver);
    address.set('vehicle', this.session.vehicle === 'board' ? null : this.session.vehicle);
  }

  private queueChange(): Promise<void> {
    this.changes = this.changes
      .then(() => this.change())
      .catch((error: unknown) => {
        this.context.notices.warn(`The change was not made: ${messageOf(error)}`);
        this.wanted = { track: this.session.track.name, solver: this.session.solver };
        this.updateAddress();
      })
      .finally(this.context.redraw);
    return this.changes;
  }

  private async change(): Promise<void> {
    if (this.wanted.track !== this.session.track.name) await this.replaceTrack();
    if (this.havok !== 'ready') return;
    const { session } = this;
    if (this.prepared !== session) {
      for (const solver of SOLVERS) await session.prepareSolver(solver);
      this.prepared = session;
    }
    await session.switchSolver(this.wanted.solver);
  }

  /** The new session starts on our solver, since the old one holds the stage's Havok world until it is disposed of. */
  private async replaceTrack(): Promise<void> {
    const { context } = this;
    const { vehicle, tuning } = this.session;
    const track = builtInTrack(this.wanted.track);
    const session = await DriveSession.create({
      track,
      vehicle,
      tuning,
      makeWorld: (name) => makeWorld(context, name),
    });
    this.view.dispose();
    this.session.dispose();
    this.session = session;
    this.view = new DriveView(context.stage, session);
    context.notices.flash(track.description);
  }
}
