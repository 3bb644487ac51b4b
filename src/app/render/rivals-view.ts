/** Any number of craft in two draw calls. Each has flames and short streaks, in place of a `VehicleView`'s trails. */
import type { Pose } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Beams } from './beams.js';
import { craftModel } from './craft-model.js';
import { addFlames } from './flames.js';
import { toMesh } from './geometry.js';
import { Instances } from './instances.js';
import type { Rgb } from './palette.js';
import { BLEND_ORDER } from './shading.js';
import { solidMaterial } from './solid-material.js';
import { camerasOf } from './projection.js';
import type { Stage } from './stage.js';

/** In seconds of travel: the length of a streak. */
const STREAK = 0.07;
/** In metres. A craft this near a camera would fill its view, and is left out. */
const CAMERA_CLEARANCE = 2.6;

/** For each frame, `add` every craft and then `flush`. */
export class RivalsView {
  readonly #craft: Instances;
  readonly #flames: Beams;

  constructor(
    private readonly stage: Stage,
    private readonly translucent: boolean,
  ) {
    const { shading } = stage;
    this.#craft = new Instances(toMesh('rivals', craftModel(), solidMaterial(shading, 'rivals', { translucent })));
    if (translucent) this.#craft.mesh.alphaIndex = BLEND_ORDER.translucent;
    else shading.castShadow(this.#craft.mesh);
    this.#flames = new Beams(shading, 'flames of rivals');
  }

  /** `time` is the simulated time of `pose`, and `thrust` as in a `VehicleLook`. */
  add(pose: Pose, velocity: Vec3, time: number, color: Rgb, thrust: number): void {
    const near = camerasOf(this.stage).some(
      (it) => vec3.distance(it.position.asArray(), pose.position) < CAMERA_CLEARANCE,
    );
    if (near) return;
    this.#craft.add(pose.position, pose.rotation, [1, 1, 1], color);
    const power = this.translucent ? 0.4 : 1;
    for (const mouth of addFlames(this.#flames, pose, time, color, thrust, power)) {
      this.#flames.glow(mouth, vec3.addScaled(mouth, velocity, -STREAK), 0.12, 0.02, vec3.scale(color, power));
    }
  }

  flush(): void {
    this.#craft.flush();
    this.#flames.flush();
  }

  dispose(): void {
    this.#craft.dispose();
    this.#flames.dispose();
  }
}
