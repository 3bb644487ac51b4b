/** A scene on both solvers at once, with whatever a person does to it. */
import { bodyGeometry } from '../../compare/scene/measures/body-geometry.js';
import type { BodyGeometry } from '../../compare/scene/measures/body-geometry.js';
import { DivergenceWatch } from '../../compare/scene/measures/divergence.js';
import { ObservedRun } from '../../compare/scene/measures/observed-run.js';
import type { PhysicsScene } from '../../compare/scene/physics-scene.js';
import type { Divergence } from '../../compare/scene/report.js';
import { SceneRun } from '../../compare/scene/scene-run.js';
import * as mat3 from '../../core/math/mat3.js';
import { toWorld } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { drag, joinedMass } from '../../drive/sandbox/drag.js';
import type { WorldOptions } from '../../physics/create-world.js';
import type { Body, Pose } from '../../physics/world.js';
import { createHoverBoard } from '../../vehicles/board/hover-board.js';
import type { BoardInput, HoverBoard } from '../../vehicles/board/hover-board.js';

export interface Hold {
  /** A place in the scene's bodies. */
  readonly body: number;
  /** In the body's own frame. */
  readonly anchor: Vec3;
  readonly target: Vec3;
}

/** What a person does in one step. */
export interface StepInput {
  readonly hold?: Hold;
  /** Another `start` puts a new board there. */
  readonly ride?: { readonly start: Pose; readonly controls: BoardInput };
}

/** For a body that cannot turn freely. Per second: its speed for each metre from the target. In m/s²: the most it is pulled. */
const [FOLLOW_RATE, MAX_ACCELERATION] = [10, 200];

function pull(body: Body, { anchor, target }: Hold, load: number, dt: number): void {
  if (!Number.isFinite(body.mass)) return;
  if (mat3.inverse(body.inertia).every(Number.isFinite)) return drag(body, { id: body.id, anchor, target }, load, dt);
  const change = vec3.sub(vec3.scale(vec3.sub(target, toWorld(body, anchor)), FOLLOW_RATE), body.velocity);
  body.applyImpulse(vec3.scale(change, body.mass * Math.min(1, (MAX_ACCELERATION * dt) / vec3.length(change))));
}

export class TwinRun {
  steps = 0;
  /** One for each side, while the board is ridden. */
  boards: readonly HoverBoard[] = [];
  readonly geometry: readonly BodyGeometry[];
  /** The places of the bodies that are not static. */
  readonly moving: readonly number[];
  private readonly observed: readonly ObservedRun[];
  private readonly watch: DivergenceWatch | null;
  private start: Pose | undefined;
  private held = { body: -1, load: 0 };

  /** `sides` are in the order of `SOLVERS`. */
  private constructor(
    readonly sides: readonly SceneRun[],
    readonly rate: number,
  ) {
    this.geometry = sides[0].bodies.map(bodyGeometry);
    this.observed = sides.map((side) => new ObservedRun(side, this.geometry));
    this.moving = this.observed[0].moving;
    this.watch = sides.length > 1 ? new DivergenceWatch([this.observed[0], this.observed[1]]) : null;
  }

  /** With no `havok`, our solver runs alone. */
  static async create(scene: PhysicsScene, rate: number, havok: WorldOptions['havok']): Promise<TwinRun> {
    const sides = [await SceneRun.create(scene, 'custom')];
    try {
      if (havok) sides.push(await SceneRun.create(scene, 'havok', { havok }));
    } catch (error) {
      sides[0].dispose();
      throw error;
    }
    return new TwinRun(sides, rate);
  }

  get divergence(): Divergence | null {
    return this.watch?.found ?? null;
  }

  /** Whether nothing more will happen unless a person acts. */
  get atRest(): boolean {
    const rests = ({ motion, sleeping, velocity, angularVelocity }: Body): boolean =>
      motion === 'dynamic' ? sleeping : vec3.length(velocity) + vec3.length(angularVelocity) === 0;
    return this.sides.every((side) => !side.isAnimating && this.moving.every((index) => rests(side.bodies[index])));
  }

  step({ hold, ride }: StepInput): void {
    const dt = 1 / this.rate;
    if (ride?.start !== this.start) this.placeBoards(ride?.start);
    if (hold && hold.body !== this.held.body) this.held = { body: hold.body, load: this.loadOf(hold.body) };
    this.sides.forEach((side, i) => {
      if (hold) pull(side.bodies[hold.body], hold, this.held.load, dt);
      if (ride) this.boards[i].update(ride.controls, dt);
      side.step(dt);
    });
    this.steps++;
    if (!this.watch || this.watch.found) return;
    for (const observed of this.observed) observed.read();
    this.watch.observe(dt);
  }

  dispose(): void {
    for (const side of this.sides) side.dispose();
  }

  private loadOf(index: number): number {
    const [{ world, bodies }] = this.sides;
    const load = joinedMass(world, bodies[index]);
    return Number.isFinite(load) ? load : bodies[index].mass;
  }

  private placeBoards(start: Pose | undefined): void {
    this.boards.forEach(({ body }, i) => this.sides[i].world.removeBody(body));
    this.boards = start ? this.sides.map(({ world }) => createHoverBoard(world, start)) : [];
    this.start = start;
  }
}
