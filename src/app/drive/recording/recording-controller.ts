/** Saves the run, opens recordings, simulates them again, and hands the drive back. */
import { DRIVE_STEP, DriveSession } from '../../../drive/drive-session.js';
import { Recorder } from '../../../drive/recording/recorder.js';
import { MAX_RECORDING_BYTES, readRecording, writeRecording } from '../../../drive/recording/recording-file.js';
import { distanceFromRecorded, Replay, usesBothSolvers } from '../../../drive/recording/replay.js';
import { CANNOT_HOLD_MODEL } from '../../../drive/recording/tape.js';
import { createWorld } from '../../../physics/create-world.js';
import type { SolverName, World } from '../../../physics/world.js';
import { buildTrack } from '../../../track/build-track.js';
import { keyName } from '../../input/actions.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import { download } from '../../shell/download.js';
import { readFileText } from '../../shell/file-drop.js';
import { messageOf } from '../../shell/notices.js';
import type { SceneContext } from '../../shell/scene.js';
import type { DriveHost } from '../drive-host.js';
import { RecordingPlayer } from './recording-player.js';
import { RunKeeper } from './run-keeper.js';
import { SlicedJob } from './sliced-job.js';

export class RecordingController {
  readonly recorder: Recorder;
  readonly keeper: RunKeeper;
  player: RecordingPlayer | null = null;
  /** Closing the player ends it. */
  private readonly simulation: SlicedJob;
  /** How the drive stood when the player took the stage. */
  private held = { paused: false, steps: 0 };
  private opened = 0;

  constructor(
    private readonly context: SceneContext,
    private readonly host: DriveHost,
  ) {
    this.recorder = new Recorder(host.run);
    this.simulation = new SlicedJob(context);
    this.keeper = new RunKeeper(context, host, this.recorder, () => {
      this.close();
      if (host.subScene) throw new Error('go back to driving first');
    });
    const yieldStage = (): void => {
      if (!this.keeper.driving) this.close();
    };
    host.run.observe({ onCommand: yieldStage, onRestart: yieldStage });
  }

  get busy(): boolean {
    return this.simulation.busy || this.keeper.busy;
  }

  /** Whoever moves the drive wants to see it. A rewind tells no observer until play resumes, so this looks for one. */
  checkDrive(): void {
    if (!this.keeper.busy && this.host.run.steps !== this.held.steps) this.close();
  }

  /** Saves what is on show: the recording that plays, or else the run. */
  save(): void {
    const { notices } = this.context;
    if (!this.player && !this.recorder.keepsTrack) return notices.warn(CANNOT_HOLD_MODEL);
    const recording = this.player?.recording ?? this.recorder.take();
    if (recording.steps === 0) return notices.flash('There is nothing to save yet: drive a little first.');
    const name = `skyroll-${recording.track.name}-${Math.ceil(recording.steps * DRIVE_STEP)}s.json`;
    notices.flash(`Saved ${download(name, writeRecording(recording), 'application/json')}`);
  }

  /** A file that is refused changes nothing. Of two that are being read, the later wins. */
  async open(file: File): Promise<void> {
    const { stage, playback, notices, redraw } = this.context;
    const turn = ++this.opened;
    try {
      const recording = readRecording(await readFileText(file, MAX_RECORDING_BYTES), file.name);
      const set = await DriveSession.create({ track: buildTrack(recording.track) });
      if (turn !== this.opened) return set.dispose();
      this.keeper.giveBack();
      if (!this.player) this.held = { paused: playback.paused, steps: this.host.run.steps };
      this.simulation.cancel();
      this.player?.dispose();
      this.player = new RecordingPlayer(stage, file.name, recording, set);
      this.host.showInstead(this.player);
      notices.flash(`Playing ${file.name}`);
    } catch (error) {
      notices.warn(messageOf(error));
    }
    redraw();
  }

  /** Also while a take-over is still being driven. */
  backToRun(): void {
    this.keeper.giveBack();
    this.close();
  }

  /** Runs the inputs again in worlds of their own, on one solver or with null as they were driven, beside the recording. */
  async simulate(solver: SolverName | null): Promise<void> {
    const { player, context } = this;
    if (!player || !this.hasSolvers(solver !== 'custom')) return;
    await this.attempt(async () => {
      const { recording } = player;
      const havok = solver === 'custom' ? null : await context.havok;
      const makeWorld = (name: SolverName): Promise<World> =>
        createWorld(havok && name === 'havok' ? { solver: name, havok } : { solver: name });
      const replay = await Replay.start(recording, solver, makeWorld);
      try {
        const recorder = new Recorder(replay.run);
        const label = solver ? `Simulating on ${SOLVER_LABELS[solver]}` : 'Simulating as driven';
        if (player !== this.player || !(await this.simulation.run(label, recording.steps, () => replay.step()))) return;
        player.simulation = { ...replay.comparison, solver, recording: recorder.take() };
      } finally {
        replay.run.dispose();
      }
    });
  }

  /** Drives the recording's inputs up to the step on show, so that the new run has that past and can be saved whole. */
  async takeOver(): Promise<void> {
    const { player, context, host } = this;
    if (!player) return;
    const { recording, at, set } = player;
    if (!this.hasSolvers(recording.setup.solver === 'havok' || usesBothSolvers(recording))) return;
    context.playback.paused = true;
    await this.attempt(async () => {
      if (!(await this.keeper.driveTo(recording, set.track, at, 'Driving up to here'))) return;
      this.held.paused = true;
      this.close();
      const apart = distanceFromRecorded(recording, at, host.session.body.position);
      if (apart > 0) context.notices.warn(`The inputs now lead ${apart.toFixed(3)} m from the recorded place.`);
      context.notices.flash(`It is yours. Press ${keyName('pause')} to drive on.`);
    });
  }

  private close(): void {
    if (!this.player) return;
    this.simulation.cancel();
    this.player.dispose();
    this.player = null;
    this.host.showInstead(null);
    this.context.playback.paused = this.held.paused;
    this.context.redraw();
  }

  private hasSolvers(needsHavok: boolean): boolean {
    const ready = !needsHavok || this.host.havok === 'ready';
    if (!ready) this.context.notices.flash('That needs Havok, which has not loaded.');
    return ready;
  }

  private async attempt(task: () => Promise<void>): Promise<void> {
    try {
      await task();
    } catch (error) {
      this.context.notices.warn(`The recording could not be simulated: ${messageOf(error)}`);
    }
    this.context.redraw();
  }
}
