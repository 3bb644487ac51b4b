/** Draws a drive session: its track, props and riders, between fixed steps. */
import type { DriveSession } from '../../drive/drive-session.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Body } from '../../physics/world.js';
import { DriveCloth } from '../cloth/drive-cloth.js';
import { ContactShadows } from '../render/contact-shadows.js';
import { JointOverlay } from '../render/joint-overlay.js';
import { riderColor, SOLVER_COLORS } from '../render/palette.js';
import type { Rgb } from '../render/palette.js';
import { PoseHistory } from '../render/pose-history.js';
import { RayOverlay } from '../render/ray-overlay.js';
import { RivalsView } from '../render/rivals-view.js';
import { ShapeMeshes } from '../render/shape-meshes.js';
import type { Stage } from '../render/stage.js';
import { TrackView } from '../render/track-view.js';
import { RiderView } from './rider-view.js';
import type { DrawnVehicle } from './rider-view.js';
import { SCENERY } from './scenery.js';

export interface DriveViewOptions {
  /** A see-through vehicle and loose props with no track, to lay over another view of the same track. */
  readonly twin?: boolean;
}

export const FIXED_COLOR: Rgb = [0.42, 0.36, 0.66];
const WHITE: Rgb = [1, 1, 1];
/** In seconds: the time constant of the change of colour at a switch of solver. */
const RECOLOR = 0.08;
const RIVAL_SHADOW = { radius: 0.7, darkness: 0.5 } as const;

/** What the solver moves wears the solver's colour, in three shades so that neighbours stand apart. */
export function looseShades(color: Rgb): Rgb[] {
  return [color, vec3.lerp(color, WHITE, 0.6), vec3.lerp(color, WHITE, 0.25)];
}

export class DriveView {
  /** Shows the four rays, their hits and their forces. */
  showRays = false;
  /** The camera is in the cockpit, so whatever would block its view is left out. */
  cockpit = false;

  readonly #twin: boolean;
  readonly #track: TrackView | null;
  readonly #scenery: { dispose(): void } | null;
  readonly #cloth: DriveCloth | null;
  readonly #shapes: ShapeMeshes;
  readonly #shadows: ContactShadows;
  readonly #rays: RayOverlay;
  #rivals: RivalsView | null = null;
  #joints: JointOverlay | null = null;
  readonly #poses = new PoseHistory();
  #riders: RiderView[] = [];
  #color: Rgb;
  #lineUp = '';
  #sorted: { readonly bodies: readonly Body[]; readonly props: readonly Body[] } | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly session: DriveSession,
    { twin = false }: DriveViewOptions = {},
  ) {
    const { track } = session;
    this.#twin = twin;
    this.#scenery = twin ? null : (SCENERY.get(track)?.(stage.shading) ?? null);
    this.#track = twin || this.#scenery ? null : new TrackView(stage.shading, track.surfaces, track.route, track);
    this.#cloth = twin ? null : new DriveCloth(stage.shading, session, this.#track?.edges ?? []);
    if (!twin) stage.surround(track.bounds);
    this.#shapes = new ShapeMeshes(stage.shading, twin);
    this.#shadows = new ContactShadows(stage.shading);
    this.#rays = new RayOverlay(stage.shading);
    this.#color = SOLVER_COLORS[session.solver];
    this.#poses.record(session.world.bodies);
  }

  /** Null for a twin, and where scenery stands in for the track's surfaces. */
  get trackView(): TrackView | null {
    return this.#track;
  }

  /** A rider's vehicle as it was last drawn. */
  drawn(rider = 0): DrawnVehicle {
    return this.#riderViews()[rider].drawn;
  }

  /** Call after each fixed step. */
  afterStep(): void {
    const { world, time } = this.session;
    const riders = this.#riderViews();
    if (riders[0].moved) this.#cloth?.reset();
    this.#cloth?.step();
    this.#poses.record(this.#props(world.bodies));
    for (const rider of riders) rider.afterStep(time);
  }

  /** `blend` runs from the step before last (0) to the last (1). `frameSeconds` is real time. Returns the first rider. */
  draw(blend: number, frameSeconds: number): DrawnVehicle {
    const { body, board, solver } = this.session;
    // A still has no next frame in which to finish a fade.
    const lag = frameSeconds > 0 ? Math.exp(-frameSeconds / RECOLOR) : 0;
    this.#color = vec3.lerp(SOLVER_COLORS[solver], this.#color, lag);

    const riders = this.#riderViews();
    riders.forEach((rider, index) => this.#drawRider(rider, index, blend));
    this.#rivals?.flush();
    const [first] = riders;
    if (first.moved) this.#cloth?.reset();
    this.#cloth?.draw(blend, this.#color);
    // The rays were cast before the last step moved the board.
    const shift = vec3.sub(first.drawn.position, first.before.position);
    this.#rays.draw(this.showRays && board ? board.rays : [], body.mass, shift);
    this.#drawProps(blend);
    return first.drawn;
  }

  /** Call after `draw`. */
  drawJoints(shown: boolean, blend: number): void {
    if (shown) this.#joints ??= new JointOverlay(this.stage.shading);
    this.#joints?.draw(shown ? this.session.world.joints : [], (body) => this.#poses.at(body, blend));
  }

  dispose(): void {
    const parts = [
      this.#track,
      this.#scenery,
      this.#cloth,
      this.#shapes,
      this.#shadows,
      this.#rays,
      this.#rivals,
      this.#joints,
    ];
    for (const part of [...parts, ...this.#riders.splice(0)]) part?.dispose();
  }

  get #people(): number {
    return Math.max(1, this.session.race?.people ?? 1);
  }

  /** A race that begins or ends changes who there is. */
  #riderViews(): readonly RiderView[] {
    const { riders } = this.session;
    const lineUp = `${riders.length} ${this.#people}`;
    if (lineUp === this.#lineUp && this.#riders.every(({ rider }, i) => rider === riders[i])) return this.#riders;
    for (const view of this.#riders) view.dispose();
    this.#lineUp = lineUp;
    if (riders.length > this.#people) this.#rivals ??= new RivalsView(this.stage, this.#twin);
    this.#riders = riders.map(
      (rider, index) =>
        new RiderView(this.stage.shading, rider, this.#twin, index < this.#people ? null : this.#rivals),
    );
    return this.#riders;
  }

  #drawRider(view: RiderView, index: number, blend: number): void {
    const rival = index >= this.#people;
    view.draw(blend, this.session.time, { color: riderColor(index, this.#color), cockpit: this.cockpit });
    const { airborne, rideHeight } = view.rider;
    if (!rival || airborne || this.#twin) return;
    const { position, up } = view.drawn;
    this.#shadows.addAt(vec3.addScaled(position, up, -rideHeight), up, RIVAL_SHADOW.radius, RIVAL_SHADOW.darkness);
  }

  #props(bodies: readonly Body[]): readonly Body[] {
    // A vehicle that comes or goes makes a new list too.
    if (this.#sorted?.bodies !== bodies) {
      const { riders } = this.session;
      this.#sorted = { bodies, props: bodies.filter((body) => !riders.some((rider) => rider.body === body)) };
    }
    return this.#sorted.props;
  }

  #drawProps(blend: number): void {
    const { world, track } = this.session;
    const shades = looseShades(this.#color);
    for (const body of this.#props(world.bodies)) {
      const loose = body.motion === 'dynamic';
      if (body.trigger || this.session.isSurface(body) || (this.#twin && !loose)) continue;
      if (this.#scenery && body.motion === 'static') continue;
      const pose = this.#poses.at(body, blend);
      this.#shapes.add(
        track.looks?.[body.name] ?? body.shape,
        pose,
        loose ? shades[body.id % shades.length] : FIXED_COLOR,
      );
      if (loose && !this.#twin) this.#shadows.add(world, body, pose.position);
    }
    this.#shapes.flush();
    this.#shadows.flush();
  }
}
