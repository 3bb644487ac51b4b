/** Draws a recording from its poses alone: no solver runs. */
import { poseAt } from '../../../drive/recording/body-paths.js';
import { inputAt } from '../../../drive/recording/recording.js';
import type { Recording } from '../../../drive/recording/recording.js';
import { vehicleAt } from '../../../drive/recording/vehicle-rows.js';
import type { RecordedVehicle } from '../../../drive/recording/vehicle-rows.js';
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import type { VehicleKind } from '../../../drive/drive-session.js';
import { BALL_RADIUS } from '../../../vehicles/ball/rolling-ball.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Track } from '../../../track/track.js';
import { SOLVER_COLORS } from '../../render/palette.js';
import type { Shading } from '../../render/shading.js';
import { ShapeMeshes } from '../../render/shape-meshes.js';
import type { Stage } from '../../render/stage.js';
import { TrackView } from '../../render/track-view.js';
import { VehicleView } from '../../render/vehicle-view.js';
import { FIXED_COLOR, looseShades } from '../drive-view.js';

/** One world of a recording: its leader's, or its twin's. */
export interface Take {
  readonly recording: Recording;
  readonly side: 'leader' | 'twin';
}

/** A vehicle and its loose bodies, solid or see-through. */
class TakeView {
  private readonly bodies: ShapeMeshes;
  private vehicle: { readonly kind: VehicleKind; readonly view: VehicleView } | null = null;

  constructor(
    private readonly shading: Shading,
    private readonly twin: boolean,
  ) {
    this.bodies = new ShapeMeshes(shading, twin);
  }

  extendTrail(take: Take, step: number): void {
    const vehicle = vehicleAt(take.recording[take.side], step);
    if (vehicle) this.viewOf(vehicle).record(vehicle, vec3.length(vehicle.frame.velocity), step * DRIVE_STEP);
  }

  draw(take: Take, step: number, cockpit: boolean): void {
    const vehicle = vehicleAt(take.recording[take.side], step);
    if (vehicle) {
      const color = SOLVER_COLORS[vehicle.solver];
      const { throttle, boost } = inputAt(take.recording, Math.ceil(step));
      this.viewOf(vehicle).draw(vehicle, step * DRIVE_STEP, { color, thrust: Math.max(throttle, 2 * boost), cockpit });
      const shades = looseShades(color);
      for (const path of take.recording.bodies) {
        const pose = path.twin === (take.side === 'twin') ? poseAt(path, step) : null;
        if (pose) this.bodies.add(path.shape, pose, shades[path.id % shades.length]);
      }
    } else {
      this.dropVehicle();
    }
    this.bodies.flush();
  }

  dispose(): void {
    this.bodies.dispose();
    this.dropVehicle();
  }

  private dropVehicle(): void {
    this.vehicle?.view.dispose();
    this.vehicle = null;
  }

  private viewOf({ kind }: RecordedVehicle): VehicleView {
    if (this.vehicle?.kind === kind) return this.vehicle.view;
    this.dropVehicle();
    const form = kind === 'ball' ? ({ kind, radius: BALL_RADIUS } as const) : ({ kind: 'craft' } as const);
    this.vehicle = { kind, view: new VehicleView(this.shading, form, this.twin) };
    return this.vehicle.view;
  }
}

export class RecordingView {
  readonly solid: TakeView;
  readonly twin: TakeView;
  private readonly surfaces: TrackView;
  private readonly fixtures: ShapeMeshes;

  constructor(stage: Stage, track: Track) {
    const { shading } = stage;
    stage.surround(track.bounds);
    this.solid = new TakeView(shading, false);
    this.twin = new TakeView(shading, true);
    this.surfaces = new TrackView(shading, track.surfaces, track.route, track);
    this.fixtures = new ShapeMeshes(shading, false);
    for (const { motion, shape, position = vec3.ZERO, rotation = quat.IDENTITY } of track.props) {
      if (motion === 'static') this.fixtures.add(shape, { position, rotation: quat.normalize(rotation) }, FIXED_COLOR);
    }
    this.fixtures.flush();
  }

  dispose(): void {
    for (const part of [this.solid, this.twin, this.surfaces, this.fixtures]) part.dispose();
  }
}
