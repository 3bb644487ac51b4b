/** Draws one rider's vehicle between fixed steps. */
import { blendFrames } from '../../camera/view-frame.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { lerp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { DRIVE_STEP } from '../../drive/drive-step.js';
import type { RiderReadings } from '../../drive/rider-readings.js';
import type { VehicleKind } from '../../drive/vehicle.js';
import { BALL_RADIUS } from '../../vehicles/ball/rolling-ball.js';
import { camerasOf } from '../render/projection.js';
import type { Shading } from '../render/shading.js';
import type { Stage } from '../render/stage.js';
import { VehicleView } from '../render/vehicle-view.js';
import type { VehicleForm, VehicleLook, VehicleStyle } from '../render/vehicle-view.js';

/** For the ball, `rotation` spins while `forward` and `up` do not. */
export interface DrawnVehicle extends ViewFrame {
  readonly rotation: Quat;
}

/** In seconds: the time constant of the flames' answer to the throttle. */
const SPOOL = 0.12;

/** In metres. A rival this near a camera would fill its view. */
const CAMERA_CLEARANCE = 2.6;

export function isInTheWay(stage: Stage, position: Vec3): boolean {
  return camerasOf(stage).some((camera) => vec3.distance(camera.position.asArray(), position) < CAMERA_CLEARANCE);
}

export function formOf(kind: VehicleKind): VehicleForm {
  return kind === 'ball' ? { kind, radius: BALL_RADIUS } : { kind: 'craft' };
}

export class RiderView {
  /** The vehicle as it was last drawn. */
  drawn: DrawnVehicle;
  #vehicle: { readonly kind: VehicleKind; readonly view: VehicleView } | null = null;
  /** The vehicle at the last two steps, and what tells whether they still apply. */
  #steps: { readonly before: DrawnVehicle; readonly after: DrawnVehicle; readonly epoch: string };
  #thrust = 0;

  constructor(
    private readonly shading: Shading,
    readonly rider: RiderReadings,
    private readonly style: VehicleStyle,
  ) {
    this.drawn = this.#now();
    this.#steps = { before: this.drawn, after: this.drawn, epoch: this.#epoch() };
  }

  /** Whether the vehicle has been put somewhere else or replaced since the last step. A switch of solver is neither. */
  get moved(): boolean {
    return this.#steps.epoch !== this.#epoch();
  }
  /** Where it was before the last step. */
  get before(): DrawnVehicle {
    return this.moved ? this.#now() : this.#steps.before;
  }

  afterStep(time: number): void {
    const { board, speed } = this.rider;
    const after = this.#now();
    this.#steps = { before: this.moved ? after : this.#steps.after, after, epoch: this.#epoch() };
    this.#view().record(after, speed, time);
    const thrust = board ? Math.max(board.controls.throttle, 0, 2 * board.controls.boost) : 0;
    this.#thrust = lerp(thrust, this.#thrust, Math.exp(-DRIVE_STEP / SPOOL));
  }

  /** `blend` runs from the step before last (0) to the last (1), which was at `time`. */
  draw(blend: number, time: number, look: Omit<VehicleLook, 'thrust'>): void {
    const { before, after } = this.#steps;
    this.drawn = this.moved
      ? this.#now()
      : { ...blendFrames(before, after, blend), rotation: quat.slerp(before.rotation, after.rotation, blend) };
    this.#view().draw(this.drawn, time - (1 - blend) * DRIVE_STEP, { ...look, thrust: this.#thrust });
  }

  dispose(): void {
    this.#vehicle?.view.dispose();
    this.#vehicle = null;
  }

  #now(): DrawnVehicle {
    return { ...this.rider.frame, rotation: this.rider.body.rotation };
  }

  #epoch(): string {
    return `${this.rider.teleports} ${this.rider.body.id}`;
  }

  #view(): VehicleView {
    const kind = this.rider.vehicle;
    if (this.#vehicle?.kind !== kind) {
      this.#vehicle?.view.dispose();
      this.#vehicle = { kind, view: new VehicleView(this.shading, formOf(kind), this.style) };
    }
    return this.#vehicle.view;
  }
}
