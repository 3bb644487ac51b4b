/** Plays one recording in place of the drive, with a new simulation of it as the twin if there is one. */
import type { CameraView } from '../../../camera/camera-rig.js';
import type { Recording } from '../../../drive/recording/recording.js';
import { recordedPlaces } from '../../../drive/recording/recorded-race.js';
import { usesBothSolvers } from '../../../drive/recording/replay.js';
import type { Comparison } from '../../../drive/recording/replay.js';
import { leaderAt, solverChanges } from '../../../drive/recording/vehicle-rows.js';
import type { RecordedVehicle } from '../../../drive/recording/vehicle-rows.js';
import type { DriveSession } from '../../../drive/drive-session.js';
import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { SolverName } from '../../../physics/world.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import type { Stage } from '../../render/stage.js';
import type { DriveCamera } from '../drive-camera.js';
import type { HudReadings } from '../drive-hud.js';
import type { SubScene } from '../sub-scene.js';
import type { StripMark } from '../timeline/timeline-strip.js';
import { RecordingView } from './recording-view.js';
import type { Take } from './recording-view.js';

export interface Simulation extends Comparison {
  /** Null for the solvers that the run was driven on. */
  readonly solver: SolverName | null;
  readonly recording: Recording;
}

export class RecordingPlayer implements SubScene {
  simulation: Simulation | null = null;
  readonly usesBothSolvers: boolean;
  private readonly view: RecordingView;
  private readonly changes: readonly StripMark[];
  private readonly subject: { teleports: number; readonly obstruction: DriveSession['obstruction'] };
  private readonly placeAt: ((step: number) => number) | null;
  private shown = 0;
  /** Whether the step before was on show last, so that the picture may lie between the two. */
  private flowing = false;
  private seeks = 0;

  /** `set` is a drive on the recording's track that never moves: the camera needs its walls. The player takes it over. */
  constructor(
    stage: Stage,
    readonly fileName: string,
    readonly recording: Recording,
    readonly set: DriveSession,
  ) {
    this.usesBothSolvers = usesBothSolvers(recording);
    this.view = new RecordingView(stage, set.track);
    this.subject = { teleports: 0, obstruction: set.obstruction };
    const { race } = recording.setup;
    this.placeAt = race && recordedPlaces(recording, race.laps, set.track.route.length);
    this.changes = solverChanges(recording.leader).map(({ step, solver }) => ({
      step,
      kind: solver,
      label: `${SOLVER_LABELS[solver]} takes over`,
    }));
  }

  get at(): number {
    return this.shown;
  }
  get ended(): boolean {
    return this.shown === this.recording.steps;
  }
  get vehicle(): RecordedVehicle {
    return leaderAt(this.recording, this.shown);
  }
  get marks(): readonly StripMark[] {
    const step = this.simulation?.firstDifference ?? null;
    if (step === null) return this.changes;
    const mark: StripMark = { step, kind: 'divergence', label: 'First difference' };
    return [...this.changes, mark].toSorted((a, b) => a.step - b.step);
  }
  get readings(): HudReadings {
    const { vehicle, recording, set } = this;
    const speed = vec3.length(vehicle.frame.velocity);
    return {
      ...vehicle,
      speed,
      tuning: recording.setup.tuning,
      track: set.track,
      bestLap: null,
      place: this.placeAt?.(this.shown),
    };
  }

  seek(step: number): void {
    this.shown = clamp(Math.round(step), 0, this.recording.steps);
    this.flowing = false;
    this.seeks++;
  }

  step(): void {
    this.flowing = !this.ended;
    if (this.ended) return;
    this.shown++;
    const [solid, twin] = this.takes();
    this.view.solid.extendTrail(solid, this.shown);
    this.view.twin.extendTrail(twin, this.shown);
  }

  follow(camera: DriveCamera, blend: number, seconds: number): CameraView {
    const step = this.flowing ? this.shown - 1 + blend : this.shown;
    const cockpit = camera.rig.mode === 'cockpit';
    const [solid, twin] = this.takes();
    this.view.solid.draw(solid, step, cockpit);
    this.view.twin.draw(twin, step, false);
    const { frame, teleports } = leaderAt(this.recording, step);
    // A seek is a cut too. The two counts must not cancel out when it goes back past a respawn.
    this.subject.teleports = teleports + this.seeks * (this.recording.steps + 1);
    return camera.follow(this.subject, frame, seconds);
  }

  dispose(): void {
    this.view.dispose();
    this.set.dispose();
  }

  private takes(): [solid: Take, twin: Take] {
    const { recording, simulation } = this;
    const twin: Take = simulation ? { recording: simulation.recording, side: 'leader' } : { recording, side: 'twin' };
    return [{ recording, side: 'leader' }, twin];
  }
}
