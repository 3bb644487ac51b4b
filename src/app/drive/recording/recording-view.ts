/** Draws a recording from its poses alone: no solver runs. */
import { poseAt } from '../../../drive/recording/body-paths.js';
import { inputAt } from '../../../drive/recording/recording.js';
import type { Recording } from '../../../drive/recording/recording.js';
import { sparseVehicleAt } from '../../../drive/recording/sparse-rows.js';
import { vehicleAt } from '../../../drive/recording/vehicle-rows.js';
import type { RecordedVehicle } from '../../../drive/recording/vehicle-rows.js';
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import type { VehicleKind } from '../../../drive/drive-session.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Track } from '../../../track/track.js';
import { riderColor, SOLVER_COLORS } from '../../render/palette.js';
import type { Rgb } from '../../render/palette.js';
import { RivalsView } from '../../render/rivals-view.js';
import { ShapeMeshes } from '../../render/shape-meshes.js';
import type { Stage } from '../../render/stage.js';
import { TrackView } from '../../render/track-view.js';
import { VehicleView } from '../../render/vehicle-view.js';
import { FIXED_COLOR, looseShades } from '../drive-view.js';
import { formOf } from '../rider-view.js';

/** One world of a recording: its leader's, or its twin's. */
export interface Take {
  readonly recording: Recording;
  readonly side: 'leader' | 'twin';
}

/** Vehicles and their loose bodies, solid or see-through. */
class TakeView {
  private readonly bodies: ShapeMeshes;
  private readonly others: RivalsView;
  private vehicle: { readonly kind: VehicleKind; readonly view: VehicleView } | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly translucent: boolean,
  ) {
    this.bodies = new ShapeMeshes(stage.shading, translucent);
    this.others = new RivalsView(stage, translucent);
  }

  extendTrail(take: Take, step: number): void {
    const vehicle = vehicleAt(take.recording[take.side], step);
    if (vehicle) this.viewOf(vehicle).record(vehicle, vec3.length(vehicle.frame.velocity), step * DRIVE_STEP);
  }

  draw({ recording, side }: Take, step: number, cockpit: boolean): void {
    const vehicle = vehicleAt(recording[side], step);
    if (vehicle) {
      const color = SOLVER_COLORS[vehicle.solver];
      const { throttle, boost } = inputAt(recording, Math.ceil(step));
      this.viewOf(vehicle).draw(vehicle, step * DRIVE_STEP, { color, thrust: Math.max(throttle, 2 * boost), cockpit });
      if (side === 'leader') this.addOthers(recording, step, color);
      const shades = looseShades(color);
      for (const path of recording.bodies) {
        const pose = path.twin === (side === 'twin') ? poseAt(path, step) : null;
        if (pose) this.bodies.add(path.shape, pose, shades[path.id % shades.length]);
      }
    } else {
      this.dropVehicle();
    }
    this.bodies.flush();
    this.others.flush();
  }

  dispose(): void {
    this.bodies.dispose();
    this.others.dispose();
    this.dropVehicle();
  }

  private addOthers({ others, steps }: Recording, step: number, first: Rgb): void {
    others.forEach((rows, i) => {
      const board = sparseVehicleAt(rows, steps, step);
      if (!board) return;
      const { velocity } = board.frame;
      this.others.add(board, velocity, step * DRIVE_STEP, riderColor(i + 1, first), Math.min(1, vec3.length(velocity)));
    });
  }

  private dropVehicle(): void {
    this.vehicle?.view.dispose();
    this.vehicle = null;
  }

  private viewOf({ kind }: RecordedVehicle): VehicleView {
    if (this.vehicle?.kind === kind) return this.vehicle.view;
    this.dropVehicle();
    this.vehicle = { kind, view: new VehicleView(this.stage.shading, formOf(kind), this.translucent) };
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
    this.solid = new TakeView(stage, false);
    this.twin = new TakeView(stage, true);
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
