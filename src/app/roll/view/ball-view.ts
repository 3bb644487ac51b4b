import type { Pose } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { RunnerGame } from '../../../runner/game.js';
import { BALL_RADIUS } from '../../../runner/motion.js';
import { SOLVER_COLORS } from '../../render/palette.js';
import type { Shading } from '../../render/shading.js';
import { VehicleView } from '../../render/vehicle-view.js';

/** In metres. A ball that moves further in one step was put there, and is not drawn on the way. */
const LONGEST_STEP = 0.5;

/** A game's ball, solid or twin, between fixed steps. A crashed ball has burst, and is not drawn. */
export class BallView {
  #view: VehicleView | null = null;
  #before: Pose | null = null;
  #after: Pose | null = null;

  constructor(
    private readonly shading: Shading,
    private readonly twin: boolean,
  ) {}

  /** Call after each fixed step, whether the ball moved or not. */
  record({ position, ball }: RunnerGame): void {
    [this.#before, this.#after] = [this.#after, { position, rotation: ball.rotation }];
  }

  /** Returns the pose. */
  draw(game: RunnerGame, blend: number): Pose {
    const { position, ball, status, world } = game;
    const near = this.#before && vec3.distance(this.#before.position, position) < LONGEST_STEP ? this.#before : null;
    const pose = {
      position: vec3.lerp(near?.position ?? position, position, blend),
      rotation: quat.slerp(near?.rotation ?? ball.rotation, ball.rotation, blend),
    };
    if (status === 'crashed') this.hide();
    else {
      this.#view ??= new VehicleView(this.shading, { kind: 'ball', radius: BALL_RADIUS }, this.twin);
      this.#view.draw(pose, 0, { color: SOLVER_COLORS[world.solver], thrust: 0 });
    }
    return pose;
  }

  hide(): void {
    this.#view?.dispose();
    this.#view = null;
  }
}
