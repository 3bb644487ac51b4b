/** Saves the run, opens recordings, simulates them again, and hands the drive back. */
import { Recorder } from '../../../drive/recording/recorder.js';
import { CANNOT_HOLD_MODEL } from '../../../drive/recording/tape.js';
import { MAX_RECORDING_BYTES, readRecording, writeRecording } from '../../../drive/recording/recording-file.js';
import { Replay, usesBothSolvers } from '../../../drive/recording/replay.js';
import { DRIVE_STEP, DriveSession } from '../../../drive/drive-session.js';
import { createWorld } from '../../../physics/create-world.js';
import type { SolverName } from '../../../physics/world.js';
import { buildTrack } from '../../../track/build-track.js';
import { keyName } from '../../input/actions.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import { download } from '../../shell/download.js';
import { readFileText } from '../../shell/file-drop.js';
import { messageOf } from '../../shell/notices.js';
import type { SceneContext } from '../../shell/scene.js';
import type { DriveHost } from '../drive-host.js';
import { RecordingPlayer } from './recording-player.js';

/** In milliseconds: how long a simulation runs before the page gets a turn. */
const SLICE = 30;

export class RecordingController {
  readonly recorder: Recorder;
  player: RecordingPlayer | null = null;
  /** The simulation under way. Starting another, or closing the player, ends it. */
  private job: object | null = null;
  /** How the drive stood when the player took the stage. */
  private held = { paused: false, steps: 0 };
  /** True while it is the controller that changes the drive. */
  private driving = false;
  private opened = 0;

  constructor(
    private readonly context: SceneContext,
    private readonly host: DriveHost,
  ) {
    this.recorder = new Recorder(host.run);
    const yieldStage = (): void => {
      if (!this.driving) this.close();
    };
    host.run.observe({ onCommand: yieldStage, onRestart: yieldStage });
  }

  get busy(): boolean {
    return this.job !== null;
  }

  /** Whoever moves the drive wants to see it. A rewind tells no observer until play resumes, so this looks for one. */
  checkDrive(): void {
    if (this.host.run.steps !== this.held.steps) this.close();
  }

  save(): void {
    if (!this.host.session.track.file) return this.context.notices.warn(CANNOT_HOLD_MODEL);
    const recording = this.recorder.take();
    if (recording.steps === 0) return this.context.notices.flash('There is nothing to save yet: drive a little first.');
    const name = `skyroll-${recording.track.name}-${Math.ceil(recording.steps * DRIVE_STEP)}s.json`;
    this.context.notices.flash(`Saved ${download(name, writeRecording(recording), 'application/json')}`);
  }

  /** A file that is refused changes nothing. Of two that are being read, the later wins. */
  async open(file: File): Promise<void> {
    const { stage, playback, notices, redraw } = this.context;
    const turn = ++this.opened;
    try {
      const recording = readRecording(await readFileText(file, MAX_RECORDING_BYTES), file.name);
      const set = await DriveSession.create({ track: buildTrack(recording.track) });
      if (turn !== this.opened) return set.dispose();
      if (!this.player) this.held = { paused: playback.paused, steps: this.host.run.steps };
      this.job = null;
      this.player?.dispose();
      this.player = new RecordingPlayer(stage, file.name, recording, set);
      this.host.showInstead(this.player);
      notices.flash(`Playing ${file.name}`);
    } catch (error) {
      notices.warn(messageOf(error));
    }
    redraw();
  }

  /** Goes back to the drive. */
  close(): void {
    if (!this.player) return;
    this.job = null;
    this.player.dispose();
    this.player = null;
    this.host.showInstead(null);
    this.context.playback.paused = this.held.paused;
    this.context.redraw();
  }

  /** Runs the inputs again on one solver, in a world of its own, and shows the outcome as the twin. */
  async simulate(solver: SolverName): Promise<void> {
    const { player, context } = this;
    if (!player || !this.hasSolvers(solver === 'havok')) return;
    await this.work(`Simulating on ${SOLVER_LABELS[solver]}`, async (play) => {
      const havok = solver === 'havok' ? await context.havok : null;
      const makeWorld = () => createWorld(havok ? { solver, havok } : { solver });
      const replay = await Replay.start(player.recording, solver, makeWorld);
      try {
        const recorder = new Recorder(replay.run);
        if (!(await play(replay, player.recording.steps))) return;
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
    await this.work('Driving up to here', async (play) => {
      this.drive(() => host.run.restart(set.track, recording.setup));
      const replay = new Replay(recording, null, host.run);
      if (!(await play(replay, at))) return;
      this.held.paused = true;
      this.close();
      const { final } = replay.comparison.distance;
      if (final > 0) context.notices.warn(`The inputs now lead ${final.toFixed(3)} m from the recorded place.`);
      context.notices.flash(`It is yours. Press ${keyName('pause')} to drive on.`);
    });
  }

  private hasSolvers(needsHavok: boolean): boolean {
    const ready = !needsHavok || this.host.havok === 'ready';
    if (!ready) this.context.notices.flash('That needs Havok, which has not loaded.');
    return ready;
  }

  private drive(change: () => void): void {
    this.driving = true;
    try {
      change();
    } finally {
      this.driving = false;
      this.held.steps = this.host.run.steps;
    }
  }

  /** `play` steps a replay up to a step, a slice at a time, and resolves to false if the job was ended first. */
  private async work(
    label: string,
    task: (play: (replay: Replay, until: number) => Promise<boolean>) => Promise<void>,
  ): Promise<void> {
    const { notices, redraw } = this.context;
    const job = notices.progress(label);
    this.job = job;
    try {
      await task(async (replay, until) => {
        while (this.job === job && replay.run.steps < until) {
          const end = performance.now() + SLICE;
          this.drive(() => {
            while (replay.run.steps < until && performance.now() < end) replay.step();
          });
          job.set(replay.run.steps / until);
          await new Promise((resolve) => setTimeout(resolve));
        }
        return this.job === job;
      });
    } catch (error) {
      notices.warn(`The recording could not be simulated: ${messageOf(error)}`);
    }
    job.close();
    if (this.job === job) this.job = null;
    redraw();
  }
}
