/** Draws a drive session: its track, props and vehicle, between fixed steps. */
import { blendFrames } from '../../camera/view-frame.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import { DRIVE_STEP } from '../../drive/drive-session.js';
import type { DriveSession } from '../../drive/drive-session.js';
import type { Quat } from '../../core/math/quat.js';
import { lerp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Body } from '../../physics/world.js';
import { DriveCloth } from '../cloth/drive-cloth.js';
import { ContactShadows } from '../render/contact-shadows.js';
import { SOLVER_COLORS } from '../render/palette.js';
import type { Rgb } from '../render/palette.js';
import { PoseHistory } from '../render/pose-history.js';
import { RayOverlay } from '../render/ray-overlay.js';
import { ShapeMeshes } from '../render/shape-meshes.js';
import type { Stage } from '../render/stage.js';
import { TrackView } from '../render/track-view.js';
import { VehicleView } from '../render/vehicle-view.js';
import { SCENERY } from './scenery.js';

/** The vehicle as drawn in this frame. For the ball, `rotation` spins while `forward` and `up` do not. */
export interface DrawnVehicle extends ViewFrame {
  readonly rotation: Quat;
}

export interface DriveViewOptions {
  /** A see-through vehicle and loose props with no track, to lay over another view of the same track. */
  readonly twin?: boolean;
}

export const FIXED_COLOR: Rgb = [0.42, 0.36, 0.66];
const WHITE: Rgb = [1, 1, 1];
/** Time constants in seconds: the change of colour at a switch of solver, and the flames' answer to the throttle. */
const [RECOLOR, SPOOL] = [0.08, 0.12];

/** What the solver moves wears the solver's colour, in three shades so that neighbours stand apart. */
export function looseShades(color: Rgb): Rgb[] {
  return [color, vec3.lerp(color, WHITE, 0.6), vec3.lerp(color, WHITE, 0.25)];
}

export class DriveView {
  /** Shows the four rays, their hits and their forces. */
  showRays = false;
  /** The camera is in the cockpit, so whatever would block its view is left out. */
  cockpit = false;

  /** The vehicle as it was last drawn. */
  drawn: DrawnVehicle;

  readonly #twin: boolean;
  readonly #track: TrackView | null;
  readonly #scenery: { dispose(): void } | null;
  readonly #cloth: DriveCloth | null;
  readonly #props: ShapeMeshes;
  readonly #shadows: ContactShadows;
  readonly #rays: RayOverlay;
  readonly #poses = new PoseHistory();
  #vehicle: { readonly kind: DriveSession['vehicle']; readonly view: VehicleView } | null = null;
  /** The vehicle's frame at the last two steps, and what tells whether they still apply. */
  #frames: { readonly before: ViewFrame; readonly after: ViewFrame; readonly epoch: string };
  #color: Rgb;
  #thrust = 0;

  constructor(
    private readonly stage: Stage,
    private readonly session: DriveSession,
    { twin = false }: DriveViewOptions = {},
  ) {
    const { track, frame } = session;
    this.#twin = twin;
    this.drawn = { ...frame, rotation: session.body.rotation };
    this.#scenery = twin ? null : (SCENERY.get(track)?.(stage.shading) ?? null);
    this.#track = twin || this.#scenery ? null : new TrackView(stage.shading, track.surfaces, track.route, track);
    this.#cloth = twin ? null : new DriveCloth(stage.shading, session, this.#track?.edges ?? []);
    if (!twin) stage.surround(track.bounds);
    this.#props = new ShapeMeshes(stage.shading, twin);
    this.#shadows = new ContactShadows(stage.shading);
    this.#rays = new RayOverlay(stage.shading);
    this.#frames = { before: frame, after: frame, epoch: this.#epoch() };
    this.#color = SOLVER_COLORS[session.solver];
    this.#poses.record(session.world.bodies);
  }

  /** Null for a twin, and where scenery stands in for the track's surfaces. */
  get trackView(): TrackView | null {
    return this.#track;
  }

  /** Call after each fixed step. */
  afterStep(): void {
    const { frame, body, board, world, speed, time } = this.session;
    const epoch = this.#epoch();
    if (epoch !== this.#frames.epoch) this.#cloth?.reset();
    this.#cloth?.step();
    this.#frames = { before: epoch === this.#frames.epoch ? this.#frames.after : frame, after: frame, epoch };
    this.#poses.record(world.bodies);
    this.#vehicleView().record({ position: body.position, rotation: body.rotation }, speed, time);
    const thrust = board ? Math.max(board.controls.throttle, 0, 2 * board.controls.boost) : 0;
    this.#thrust = lerp(thrust, this.#thrust, Math.exp(-DRIVE_STEP / SPOOL));
  }

  /** `blend` runs from the step before last (0) to the last (1). `frameSeconds` is real time. */
  draw(blend: number, frameSeconds: number): DrawnVehicle {
    const { body, board, solver, time } = this.session;
    // A still has no next frame in which to finish a fade.
    const lag = frameSeconds > 0 ? Math.exp(-frameSeconds / RECOLOR) : 0;
    this.#color = vec3.lerp(SOLVER_COLORS[solver], this.#color, lag);

    const { before, after, epoch } = this.#frames;
    const current = epoch === this.#epoch();
    const frame = current ? blendFrames(before, after, blend) : this.session.frame;
    const pose = { position: frame.position, rotation: this.#poses.at(body, current ? blend : 1).rotation };
    const look = { color: this.#color, thrust: this.#thrust, cockpit: this.cockpit };
    this.#vehicleView().draw(pose, time - (1 - blend) * DRIVE_STEP, look);
    if (!current) this.#cloth?.reset();
    this.#cloth?.draw(blend, this.#color);
    // The rays were cast before the last step moved the board.
    const shift = current ? vec3.sub(frame.position, before.position) : vec3.ZERO;
    this.#rays.draw(this.showRays && board ? board.rays : [], body.mass, shift);
    this.#drawProps(blend);
    this.drawn = { ...frame, rotation: pose.rotation };
    return this.drawn;
  }

  dispose(): void {
    for (const part of [this.#track, this.#cloth, this.#props, this.#shadows, this.#rays, this.#vehicle?.view])
      part?.dispose();
    this.#scenery?.dispose();
    this.#vehicle = null;
  }

  /** Changes when the vehicle is put somewhere else or replaced, and not at a switch of solver. */
  #epoch(): string {
    return `${this.session.teleports} ${this.session.body.id}`;
  }

  #vehicleView(): VehicleView {
    const { vehicle: kind, body } = this.session;
    if (this.#vehicle?.kind !== kind) {
      this.#vehicle?.view.dispose();
      const { shape } = body;
      const form =
        shape.type === 'sphere' ? ({ kind: 'ball', radius: shape.radius } as const) : ({ kind: 'craft' } as const);
      this.#vehicle = { kind, view: new VehicleView(this.stage.shading, form, this.#twin) };
    }
    return this.#vehicle.view;
  }

  #drawProps(blend: number): void {
    const { world, track, body: vehicle } = this.session;
    const shades = looseShades(this.#color);
    for (const body of world.bodies) {
      const loose = body.motion === 'dynamic';
      if (body === vehicle || body.trigger || this.#isSurface(body) || (this.#twin && !loose)) continue;
      if (this.#scenery && body.motion === 'static') continue;
      const pose = this.#poses.at(body, blend);
      this.#props.add(
        track.looks?.[body.name] ?? body.shape,
        pose,
        loose ? shades[body.id % shades.length] : FIXED_COLOR,
      );
      if (loose && !this.#twin) this.#shadows.add(world, body, pose.position);
    }
    this.#props.flush();
    this.#shadows.flush();
  }

  #isSurface({ shape, name }: Body): boolean {
    const { surfaces } = this.session.track;
    return (
      shape.type === 'mesh' && surfaces.some((it) => it.name === name && it.indices.length === shape.indices.length)
    );
  }
}
