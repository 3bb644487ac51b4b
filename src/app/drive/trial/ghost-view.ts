/** Draws the lap that is being raced, see-through and named. */
import type { RecordedVehicle } from '../../../drive/recording/vehicle-rows.js';
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import * as vec3 from '../../../core/math/vec3.js';
import { rgb } from '../../render/palette.js';
import type { Stage } from '../../render/stage.js';
import { VehicleView } from '../../render/vehicle-view.js';
import { SceneLabels } from '../../twin/scene-labels.js';
import { formOf } from '../rider-view.js';
import type { GhostKind } from './rivals.js';

/** Amber and cyan belong to the solvers. */
const COLORS: Readonly<Record<GhostKind, string>> = {
  best: '#ffffff',
  autopilot: '#b79cff',
  friend: '#ff8ad8',
  none: '#ffffff',
};
/** In metres: how far above the ghost its name is, and how near the camera it would fill the view. */
const [LABEL_HEIGHT, CLEARANCE] = [0.8, 2];

export interface ShownGhost {
  readonly vehicle: RecordedVehicle;
  readonly kind: GhostKind;
  readonly name: string;
}

export class GhostView {
  private readonly labels: SceneLabels;
  private body: { readonly ball: boolean; readonly view: VehicleView } | null = null;

  constructor(private readonly stage: Stage) {
    this.labels = new SceneLabels(stage);
  }

  extendTrail(vehicle: RecordedVehicle, step: number): void {
    this.body?.view.record(vehicle, vec3.length(vehicle.frame.velocity), step * DRIVE_STEP);
  }

  draw(ghost: ShownGhost | null, step: number): void {
    const ball = ghost?.vehicle.kind === 'ball';
    if (!ghost || this.body?.ball !== ball) {
      this.body?.view.dispose();
      this.body = null;
    }
    if (!ghost) return this.labels.show([]);
    const { vehicle, kind, name } = ghost;
    const { shading, camera } = this.stage;
    this.body ??= {
      ball,
      view: new VehicleView(shading, formOf(vehicle.kind), true),
    };
    const cockpit = vec3.distance(vehicle.position, camera.position.asArray()) < CLEARANCE;
    this.body.view.draw(vehicle, step * DRIVE_STEP, { color: rgb(COLORS[kind]), thrust: Number(step > 0), cockpit });
    const point = vec3.addScaled(vehicle.position, vehicle.frame.up, LABEL_HEIGHT);
    this.labels.show(cockpit ? [] : [{ text: name, point, color: COLORS[kind], side: 'above', hollow: true }]);
  }
}
