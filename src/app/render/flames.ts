import { toWorld } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Beams } from './beams.js';
import { NOZZLES } from './craft-model.js';
import type { Rgb } from './palette.js';

/** Adds a craft's flames, and returns where each begins. `power` is their brightness, and `thrust` as in a `VehicleLook`. */
export function addFlames(beams: Beams, pose: Pose, time: number, color: Rgb, thrust: number, power: number): Vec3[] {
  const back = quat.rotate(pose.rotation, [0, 0, -1]);
  return NOZZLES.map((nozzle, i) => {
    const flicker = 1 + 0.1 * Math.sin(83 * time + 2 * i) + 0.06 * Math.sin(197 * time);
    const start = toWorld(pose, nozzle);
    const behind = (metres: number): Vec3 => vec3.addScaled(start, back, metres);
    const [mouth, length] = [behind(0.06), (0.15 + 0.75 * thrust) * flicker];
    beams.glow(mouth, mouth, 0.34 + 0.12 * thrust, 0.34 + 0.12 * thrust, vec3.scale(color, 0.55 * power));
    beams.glow(mouth, behind(length), 0.16 + 0.03 * thrust, 0.04, vec3.scale(color, 1.3 * power));
    beams.glow(mouth, behind(0.6 * length), 0.1, 0.02, [power, power, power]);
    return mouth;
  });
}
