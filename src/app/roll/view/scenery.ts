/** Towers and hoops beside the course, which dance like a level meter. Nothing collides with them. */
import * as quat from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Beams } from '../../render/beams.js';
import type { Rgb } from '../../render/palette.js';
import type { Pulse, Slabs } from './slabs.js';

/** In metres: the spacing of the towers along the course, and how far behind and ahead of the ball they stand. */
const [SPACING, BEHIND, AHEAD] = [7, 14, 105];
/** In metres from the course's middle, for the near and the far row, with the height of their tops above it. */
const ROWS = [
  { offset: [10, 13], top: [-5, -2], width: 0.65 },
  { offset: [19, 32], top: [-6, 3], width: 1.3 },
] as const;
/** In a tower's widths. */
const TOWER_HEIGHT = 4.5;
const TOWERS_PER_HOOP = 3;
const HOOP_RADIUS = 9;

export interface Surroundings {
  /** The middle of the course at `z`. */
  middle(z: number): Vec3;
  color(z: number): Rgb;
}

export function drawScenery(slabs: Slabs, beams: Beams, around: Surroundings, z: number, pulse: Pulse): void {
  for (let cell = Math.floor((z - BEHIND) / SPACING); cell * SPACING < z + AHEAD; cell++) {
    const random = new Random(cell >>> 0);
    const [middle, color] = [around.middle(cell * SPACING), around.color(cell * SPACING)];
    const nearness = 1 - (cell * SPACING - z) / AHEAD;
    for (const { offset, top, width } of ROWS) {
      for (const side of [-1, 1]) {
        const size = width * Math.min(1, 5 * nearness);
        // Half of the towers leap on the even beats, and half on the odd ones.
        const turn = (Math.floor(pulse.phase) + random.below(2)) % 2 === 0 ? 1 : 0.25;
        const height = random.range(top[0], top[1]) + turn * pulse.strength * random.range(0.8, 1.6) * width;
        const shift: Vec3 = [
          side * random.range(offset[0], offset[1]),
          height - TOWER_HEIGHT * size,
          random.range(-1, 1),
        ];
        slabs.add('tower', vec3.add(middle, shift), quat.IDENTITY, [size, TOWER_HEIGHT * size, size], color);
      }
    }
    if (cell % TOWERS_PER_HOOP === 0) drawHoop(beams, middle, color, nearness, pulse);
  }
}

function drawHoop(beams: Beams, middle: Vec3, color: Rgb, nearness: number, { strength }: Pulse): void {
  const radius = HOOP_RADIUS + 0.25 * strength;
  const corner = (i: number): Vec3 =>
    vec3.addScaled(middle, [Math.cos((i * Math.PI) / 3), Math.sin((i * Math.PI) / 3), 0], radius);
  const brightness = Math.min(1, 1.5 * nearness);
  for (let i = 0; i < 3; i++) {
    const [from, to] = [vec3.lerp(corner(i), corner(i + 1), 0.06), vec3.lerp(corner(i), corner(i + 1), 0.94)];
    beams.glow(from, to, 0.4, 0.4, vec3.scale(color, brightness * (0.25 + 0.5 * strength)));
    beams.line(from, to, 0.05, vec3.lerp(color, [1, 1, 1], 0.3 + 0.6 * strength), brightness);
  }
}
