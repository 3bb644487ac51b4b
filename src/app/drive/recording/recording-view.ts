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
import { ShapeMeshes } from '../../render/shape-meshes.js';
import type { Stage } from '../../render/stage.js';
import { TrackView } from '../../render/track-view.js';
import { VehicleView } from '../../render/vehicle-view.js';
import { FIXED_COLOR, looseShades } from '../drive-view.js';
import { formOf, isInTheWay } from '../rider-view.js';

/** One world of a recording: its leader's, or its twin's. */
export interface Take {
  readonly recording: Recording;
  readonly side: 'leader' | 'twin';
}

/** The riders of a take, the first first. A recording has the other boards only of its leader's world. */
function vehiclesOf({ recording, side }: Take, step: number): RecordedVehicle[] {
  const others = side === 'leader' ? recording.others.map((rows) => sparseVehicleAt(rows, recording.steps, step)) : [];
  return [vehicleAt(recording[side], step), ...others].filter((vehicle) => vehicle !== null);
}

/** Vehicles and their loose bodies, solid or see-through. */
class TakeView {
  private readonly bodies: ShapeMeshes;
  private readonly vehicles: { readonly kind: VehicleKind; readonly view: VehicleView }[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly translucent: boolean,
  ) {
    this.bodies = new ShapeMeshes(stage.shading, translucent);
  }

  extendTrail(take: Take, step: number): void {
    vehiclesOf(take, step).forEach((vehicle, i) =>
      this.viewOf(vehicle, i).record(vehicle, vec3.length(vehicle.frame.velocity), step * DRIVE_STEP),
    );
  }

  draw(take: Take, step: number, cockpit: boolean): void {
    const vehicles = vehiclesOf(take, step);
    for (const { view } of this.vehicles.splice(vehicles.length)) view.dispose();
    if (vehicles.length > 0) {
      const color = SOLVER_COLORS[vehicles[0].solver];
      const { throttle, boost } = inputAt(take.recording, Math.ceil(step));
      vehicles.forEach((vehicle, i) => {
        const look =
          i === 0
            ? { thrust: Math.max(throttle, 2 * boost), cockpit }
            : {
                thrust: Number(vec3.length(vehicle.frame.velocity) > 1),
                cockpit: isInTheWay(this.stage, vehicle.position),
              };
        this.viewOf(vehicle, i).draw(vehicle, step * DRIVE_STEP, { ...look, color: riderColor(i, color) });
      });
      const shades = looseShades(color);
      for (const path of take.recording.bodies) {
        const pose = path.twin === (take.side === 'twin') ? poseAt(path, step) : null;
        if (pose) this.bodies.add(path.shape, pose, shades[path.id % shades.length]);
      }
    }
    this.bodies.flush();
  }

  dispose(): void {
    this.bodies.dispose();
    for (const { view } of this.vehicles.splice(0)) view.dispose();
  }

  private viewOf({ kind }: RecordedVehicle, rider: number): VehicleView {
    const known = this.vehicles.at(rider);
    if (known?.kind === kind) return known.view;
    known?.view.dispose();
    const view = new VehicleView(this.stage.shading, formOf(kind), { translucent: this.translucent, rival: rider > 0 });
    this.vehicles[rider] = { kind, view };
    return view;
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
