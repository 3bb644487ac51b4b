/** A flag, tied along its whole hoist to a pole whose top is the origin. */
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { checkVector } from '../core/checks.js';
import { Cloth, firstColumn } from './cloth.js';
import type { Fabric } from './sheet.js';

const BUNTING: Fabric = { density: 0.12, shear: 6, bending: 2e-5, drag: [1.2, 0.06, 0.12] };
/** In seconds. When the wind drops, a flag has fallen and its swings have died away by then. */
const FALL_TIME = 5;
/** The hoist as a share of the fly. */
export const FLAG_ASPECT = 2 / 3;

export interface FlagOptions {
  readonly columns: number;
  readonly rows: number;
  /** From the pole to the free edge, in metres. */
  readonly fly: number;
  /** The mean wind, in m/s. */
  readonly wind: Vec3;
}

/** It starts flat, pointing downwind. */
export function createFlag({ columns, rows, fly, wind }: FlagOptions): Cloth {
  const pins = firstColumn(columns, rows);
  const cut = { columns, rows, length: fly, width: fly * FLAG_ASPECT, fabric: BUNTING };
  const flag = new Cloth({ ...cut, pins, rate: 360, sleepAfter: FALL_TIME });
  flag.air.wind.set(checkVector('wind', wind));
  flag.air.gusts = 0.3;
  flag.air.eddies = 0.25;
  flag.lay(vec3.ZERO, vec3.normalize([wind[0], 0, wind[2]], vec3.X), [0, -1, 0]);
  return flag;
}
