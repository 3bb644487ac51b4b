/** Keeps a drive on the stage: its run and view, through changes of track and solver and the arrival of Havok. */
import { monitorRun } from '../../compare/twin/drive-monitor.js';
import type { TwinMonitor } from '../../compare/twin/twin-monitor.js';
import { DriveRun } from '../../drive/run/drive-run.js';
import { otherSolver } from '../../drive/run/run-setup.js';
import { VEHICLES } from '../../drive/drive-session.js';
import type { DriveSession } from '../../drive/drive-session.js';
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName, World } from '../../physics/world.js';
import { buildTrack } from '../../track/build-track.js';
import { MODEL_TRACK } from '../../track/model/track-name.js';
import type { Track } from '../../track/track.js';
import { SOLVER_MODES } from '../panels/solver-switch.js';
import type { SolverMode } from '../panels/solver-switch.js';
import { browserStorage } from '../shell/browser-store.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { DriveView } from './drive-view.js';
import { recognise, sameFile } from '../saved-tracks/open-track.js';
import { TrackLibrary } from '../saved-tracks/track-library.js';
import { openAddressed, showInAddress } from '../saved-tracks/track-address.js';
import type { SubScene } from './sub-scene.js';

/** In milliseconds. A burst of edits in another tab costs this one a single rebuild. */
const FOLLOW_DELAY = 250;
/** In milliseconds. The idle solver builds a new track after its first picture, but before the player is under way. */
const PREPARE_DELAY = 100;

/** Who drives: `solver` alone, or in the lead with the other as its twin. */
interface Lineup {
  readonly solver: SolverName;
  readonly twin: boolean;
}

async function makeWorld(context: SceneContext, solver: SolverName): Promise<World> {
  if (solver === 'custom') return createWorld({ solver });
  const havok = await context.havok;
  if (!havok) throw new Error('Havok is not loaded');
  return createWorld({ solver, havok, scene: context.stage.scene });
}

/** The code for models is fetched only when one is asked for. On a failure it says why, and clears the address. */
async function loadModelTrack({ address, notices }: SceneContext): Promise<Track | null> {
  try {
    const { handedTrack } = await import('./handed-track.js');
    const track = await handedTrack();
    notices.flash(track.description);
    return track;
  } catch (error) {
    notices.warn(`The model could not be loaded: ${messageOf(error)}`);
    address.set('track', null);
    return null;
  }
}

export class DriveHost {
  /** Of the leader. Replaced when the track changes: read it afresh. */
  view: DriveView;
  havok: 'loading' | 'ready' | 'failed' = 'loading';
  /** Resolves once a switch of solver has nothing to wait for. */
  readonly settled: Promise<void>;
  /** Compares the leader with its twin. */
  readonly monitor: TwinMonitor;
  /** What was asked for while Havok loads. */
  private waiting: Lineup | null = null;
  private shownInstead: SubScene | null = null;
  private shownTrack: Track;
  private preparing = 0;
  private following = 0;
  /** True while the library is told of a track that the drive is on already. */
  private adopting = false;

  /** Starts what the address asks for. Our solver drives at once; only an address that needs Havok waits for it. */
  static async start(context: SceneContext): Promise<DriveHost> {
    const { address } = context;
    const wantsModel = address.get('track')?.trim().toLowerCase() === MODEL_TRACK;
    const model = wantsModel ? await loadModelTrack(context) : null;
    const library = new TrackLibrary(browserStorage, (text) => context.notices.warn(text));
    if (model) library.show(recognise(null));
    else await openAddressed(context, library);
    const track = model ?? buildTrack(library.current.file!);
    const vehicle = address.choice('vehicle', VEHICLES, 'board');
    const asked = address.choice('solver', SOLVER_MODES, 'custom');
    const mode = asked !== 'custom' && (await context.havok) ? asked : 'custom';
    const run = await DriveRun.create({
      track,
      vehicle,
      solver: mode === 'both' ? address.choice('leader', SOLVERS, 'custom') : mode,
      twin: mode === 'both',
      makeWorld: (name) => makeWorld(context, name),
      clock: () => performance.now(),
    });
    return new DriveHost(context, run, library, model);
  }

  private constructor(
    private readonly context: SceneContext,
    readonly run: DriveRun,
    /** The open track, whose edits the drive takes up only at `driveOpenTrack`. */
    readonly library: TrackLibrary,
    /** The track made from the workshop's model, if the page was opened on it. */
    readonly model: Track | null,
  ) {
    this.monitor = monitorRun(run);
    this.view = new DriveView(context.stage, run.leader);
    this.shownTrack = run.leader.track;
    library.onReplace((cause) => (cause === 'other-tab' ? this.follow() : this.adopting || this.driveOpenTrack()));
    library.onChange(() => {
      showInAddress(context, library);
      context.redraw();
    });
    run.observe({
      onCommand: ({ type }) => ['solver', 'twin', 'swap', 'vehicle'].includes(type) && this.updateAddress(),
      onRewind: () => this.updateAddress(),
      onRestart: () => this.restarted(),
    });
    this.settled = context.havok.then(async (havok) => {
      this.havok = havok && (await this.prepare()) ? 'ready' : 'failed';
      const { waiting } = this;
      this.waiting = null;
      if (waiting) this.arrange(waiting);
      if (waiting) this.updateAddress();
      context.redraw();
    });
  }

  /** The leader, for reading. Changes go through `run`. */
  get session(): DriveSession {
    return this.run.leader;
  }

  get mode(): SolverMode {
    return this.run.twin ? 'both' : this.session.solver;
  }

  /** Two people are racing, so each has half of the view. */
  get shared(): boolean {
    return !this.subScene && this.session.race?.people === 2;
  }

  /** While there is one, the drive is neither stepped nor drawn, and `view` must not be used. */
  get subScene(): SubScene | null {
    return this.shownInstead;
  }

  /** Gives the stage to `subScene`, or with null back to the drive. */
  showInstead(subScene: SubScene | null): void {
    if (!this.shownInstead) this.view.dispose();
    this.shownInstead = subScene;
    if (!subScene) this.view = new DriveView(this.context.stage, this.session);
  }

  /** By the library's id. */
  setTrack(id: string): void {
    if (this.model && id === MODEL_TRACK) this.library.show(recognise(null));
    else this.library.open(id);
    this.context.notices.flash(this.session.track.description);
  }

  /** Restarts the drive on the open track as it is now. Returns false, having said why, if it cannot be built. */
  driveOpenTrack(): boolean {
    const { file } = this.library.current;
    const { track } = this.session;
    clearTimeout(this.following);
    try {
      this.run.setTrack(file === track.file ? track : file ? buildTrack(file) : (this.model ?? track));
      return true;
    } catch (error) {
      this.context.notices.warn(`The track cannot be driven: ${messageOf(error)}`);
      return false;
    }
  }

  choose(mode: SolverMode): void {
    this.arrange(mode === 'both' ? { ...this.lineup, twin: true } : { solver: mode, twin: false });
  }

  /** In twin mode, the twin takes the lead. */
  switchSolver(): void {
    this.arrange({ ...this.lineup, solver: otherSolver(this.lineup.solver) });
  }

  toggleTwin(): void {
    this.arrange({ ...this.lineup, twin: !this.lineup.twin });
  }

  switchVehicle(): void {
    if (this.session.race) return this.context.notices.flash('A race is for boards only.');
    this.run.apply({ type: 'vehicle', vehicle: this.session.vehicle === 'board' ? 'ball' : 'board' });
  }

  private get lineup(): Lineup {
    return this.waiting ?? { solver: this.session.solver, twin: this.run.twin !== null };
  }

  /** Both worlds exist once Havok is ready, so the change is then made before this returns. */
  private arrange({ solver, twin }: Lineup): void {
    const { run } = this;
    const { notices } = this.context;
    if (this.havok === 'failed') return notices.flash('Havok failed to load, so only our solver can drive.');
    if (this.havok === 'loading') {
      this.waiting = { solver, twin };
      if (twin || solver === 'havok')
        notices.flash(`Havok ${twin ? 'joins in' : 'takes over'} as soon as it has loaded.`);
      return this.updateAddress();
    }
    // The twin goes first and comes last, so that a change of solver alone never jumps to where the twin is.
    if (!twin && run.twin) run.apply({ type: 'twin', on: false });
    if (solver !== this.session.solver) run.apply({ type: 'solver', solver });
    if (twin && !run.twin) run.apply({ type: 'twin', on: true });
  }

  /** Takes up another tab's edit, once whatever has the stage is done with it. */
  private follow(): void {
    clearTimeout(this.following);
    this.following = window.setTimeout(() => {
      if (this.shownInstead) return this.follow();
      if (this.driveOpenTrack()) this.context.notices.flash('The track was changed in another tab.');
      this.context.redraw();
    }, FOLLOW_DELAY);
  }

  /** Taking over a recording puts the drive on its track, which then has to be the open one. */
  private adopt({ file }: Track): void {
    if (sameFile(file, this.library.current.file)) return;
    const own = this.library.own.all.find((track) => sameFile(track.file, file));
    this.adopting = true;
    if (own) this.library.open(own.id);
    else this.library.show(recognise(file));
    this.adopting = false;
  }

  private restarted(): void {
    const { track } = this.session;
    if (track !== this.shownTrack) this.adopt(track);
    this.updateAddress();
    if (track === this.shownTrack) return;
    this.shownTrack = track;
    if (!this.shownInstead) this.showInstead(null);
    clearTimeout(this.preparing);
    if (this.havok === 'ready') this.preparing = window.setTimeout(() => void this.prepare(), PREPARE_DELAY);
  }

  /** Resolves to whether the idle solver is ready, and says so on the page if it is not. */
  private async prepare(): Promise<boolean> {
    try {
      await this.run.prepare();
      return true;
    } catch (error) {
      this.context.notices.warn(`The other solver could not be started: ${messageOf(error)}`);
      return false;
    }
  }

  private updateAddress(): void {
    const { address } = this.context;
    const { vehicle } = this.session;
    const { solver, twin } = this.lineup;
    address.set('scene', 'drive');
    showInAddress(this.context, this.library);
    address.set('solver', twin ? 'both' : solver);
    address.set('leader', twin && solver === 'havok' ? solver : null);
    address.set('vehicle', vehicle === 'board' ? null : vehicle);
  }
}
