/** What is drawn over one side's bodies: the board, a box round the selected body, and the line that drags one. */
import type { BodyGeometry } from '../../../compare/scene/measures/body-geometry.js';
import { cornersOf } from '../../../core/math/bounds.js';
import { toWorld } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { SOLVERS } from '../../../physics/world.js';
import { Beams } from '../../render/beams.js';
import { SOLVER_COLORS } from '../../render/palette.js';
import type { Stage } from '../../render/stage.js';
import { VehicleView } from '../../render/vehicle-view.js';
import type { Moment } from '../timeline.js';
import type { StepInput } from '../twin-run.js';
import { onSide } from './layout.js';

/** In radians, as seen: the radii of a line and of its ends. */
const [LINE, DOT] = [0.0011, 0.004];

export interface Marked extends StepInput {
  readonly selected: { readonly body: number; readonly geometry: BodyGeometry } | null;
  /** In seconds. */
  readonly time: number;
}

export class Marks {
  private readonly beams: Beams;
  private board: { readonly view: VehicleView; readonly translucent: boolean } | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly side: number,
  ) {
    this.beams = onSide(stage.scene, side, () => new Beams(stage.shading, 'selection', true));
  }

  draw(moment: Moment, { selected, hold, ride, time }: Marked, translucent: boolean): void {
    const { beams, side, stage } = this;
    const color = SOLVER_COLORS[SOLVERS[side]];
    const range = (point: Vec3): number => vec3.distance(point, stage.camera.position.asArray());
    if (selected) {
      const pose = moment.pose(side, selected.body);
      const corners = cornersOf(selected.geometry).map((at) => toWorld(pose, at));
      corners.forEach((corner, i) => {
        for (const bit of [1, 2, 4]) if (!(i & bit)) beams.line(corner, corners[i | bit], LINE * range(corner), color);
      });
    }
    if (hold) {
      const point = toWorld(moment.pose(side, hold.body), hold.anchor);
      beams.line(point, hold.target, LINE * range(point), [1, 1, 1]);
      for (const end of [point, hold.target]) beams.dot(end, DOT * range(end), [1, 1, 1]);
    }
    beams.flush();

    const pose = moment.pose(side, moment.board);
    const present = Number.isFinite(pose.position[0]);
    if (!present || this.board?.translucent !== translucent) {
      this.board?.view.dispose();
      const create = (): VehicleView => new VehicleView(stage.shading, { kind: 'craft' }, translucent);
      this.board = present ? { view: onSide(stage.scene, side, create), translucent } : null;
    }
    const thrust = Math.abs(ride?.controls.throttle ?? 0) + Number(ride?.controls.boost ?? 0);
    this.board?.view.draw(pose, time, { color, thrust });
  }
}
