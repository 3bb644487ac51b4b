/** Draws one rider's vehicle between fixed steps. */
import { blendFrames } from '../../camera/view-frame.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { lerp } from '../../core/math/scalar.js';
import { DRIVE_STEP } from '../../drive/drive-step.js';
import type { RiderReadings } from '../../drive/rider-readings.js';
import type { VehicleKind } from '../../drive/vehicle.js';
import { BALL_RADIUS } from '../../vehicles/ball/rolling-ball.js';
import type { Shading } from '../render/shading.js';
import type { RivalsView } from '../render/rivals-view.js';
import { VehicleView } from '../render/vehicle-view.js';
import type { VehicleForm, VehicleLook } from '../render/vehicle-view.js';

/** For the ball, `rotation` spins while `forward` and `up` do not. */
export interface DrawnVehicle extends ViewFrame {
  readonly rotation: Quat;
}

/** In seconds: the time constant of the flames' answer to the throttle. */
const SPOOL = 0.12;

export function formOf(kind: VehicleKind): VehicleForm {
  return kind === 'ball' ? { kind, radius: BALL_RADIUS } : { kind: 'craft' };
}

function withRotation({ position, forward, up, velocity }: ViewFrame, rotation: Quat): DrawnVehicle {
  return { position, forward, up, velocity, rotation };
}

export class RiderView {
  /** The vehicle as it was last drawn. */
  drawn: DrawnVehicle;
  #vehicle: { readonly kind: VehicleKind; readonly view: VehicleView } | null = null;
  /** The vehicle at the last two steps, and what tells whether they still apply. */
  #steps: {
    readonly before: DrawnVehicle;
    readonly after: DrawnVehicle;
    readonly teleports: number;
    readonly id: number;
  };
  #thrust = 0;

  constructor(
    private readonly shading: Shading,
    readonly rider: RiderReadings,
    private readonly translucent: boolean,
    /** For a rival: what draws it, along with the others. */
    private readonly rivals: RivalsView | null,
  ) {
    this.drawn = this.#now();
    this.#steps = { before: this.drawn, after: this.drawn, teleports: rider.teleports, id: rider.body.id };
  }

  /** Whether the vehicle has been put somewhere else or replaced since the last step. A switch of solver is neither. */
  get moved(): boolean {
    return this.#steps.teleports !== this.rider.teleports || this.#steps.id !== this.rider.body.id;
  }
  /** Where it was before the last step. */
  get before(): DrawnVehicle {
    return this.moved ? this.#now() : this.#steps.before;
  }

  afterStep(time: number): void {
    const { board, body, speed, teleports } = this.rider;
    const after = this.#now();
    this.#steps = { before: this.moved ? after : this.#steps.after, after, teleports, id: body.id };
    if (!this.rivals) this.#view().record(after, speed, time);
    const thrust = board ? Math.max(board.controls.throttle, 0, 2 * board.controls.boost) : 0;
    this.#thrust = lerp(thrust, this.#thrust, Math.exp(-DRIVE_STEP / SPOOL));
  }

  /** `blend` runs from the step before last (0) to the last (1), which was at `time`. */
  draw(blend: number, time: number, look: Omit<VehicleLook, 'thrust'>): void {
    const { before, after } = this.#steps;
    this.drawn = this.moved
      ? this.#now()
      : withRotation(blendFrames(before, after, blend), quat.slerp(before.rotation, after.rotation, blend));
    const [{ drawn }, { color, cockpit }, now] = [this, look, time - (1 - blend) * DRIVE_STEP];
    if (this.rivals) this.rivals.add(drawn, drawn.velocity, now, color, this.#thrust);
    else this.#view().draw(drawn, now, { color, cockpit, thrust: this.#thrust });
  }

  dispose(): void {
    this.#vehicle?.view.dispose();
    this.#vehicle = null;
  }

  #now(): DrawnVehicle {
    return withRotation(this.rider.frame, this.rider.body.rotation);
  }

  #view(): VehicleView {
    const kind = this.rider.vehicle;
    if (this.#vehicle?.kind !== kind) {
      this.#vehicle?.view.dispose();
      this.#vehicle = { kind, view: new VehicleView(this.shading, formOf(kind), this.translucent) };
    }
    return this.#vehicle.view;
  }
}
