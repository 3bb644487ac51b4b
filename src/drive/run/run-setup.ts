/** How a run starts. With the track, the inputs and the commands, it is all that decides what happens. */
import * as v from 'valibot';
import type { Materials } from '../sandbox/sandbox.js';
import { VEHICLES } from '../drive-session.js';
import type { VehicleKind } from '../drive-session.js';
import { checkTuning, DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { EARTH_GRAVITY } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import { raceSchema } from '../race/race-setup.js';
import type { RaceSetup } from '../race/race-setup.js';
import { gravitySchema, materialSchema, tuningSchema } from './commands.js';

export interface RunSetup {
  /** The leader's. */
  readonly solver: SolverName;
  readonly twin: boolean;
  readonly vehicle: VehicleKind;
  readonly tuning: Tuning;
  readonly gravity: Vec3;
  readonly materials: Materials;
  /** A race is for boards, whatever `vehicle` says. */
  readonly race: RaceSetup | null;
}

export type SetupOptions = Partial<Omit<RunSetup, 'tuning'>> & { readonly tuning?: Partial<Tuning> };

const MATERIAL = v.optional(materialSchema, {});

/** Fills in what is left out. */
export const setupSchema: v.GenericSchema<unknown, RunSetup> = v.strictObject({
  solver: v.optional(v.picklist(SOLVERS), 'custom'),
  twin: v.optional(v.boolean(), false),
  vehicle: v.optional(v.picklist(VEHICLES), 'board'),
  tuning: v.pipe(
    v.optional(tuningSchema, {}),
    v.transform((changes) => checkTuning(changes, DEFAULT_TUNING)),
  ),
  gravity: v.optional(gravitySchema, EARTH_GRAVITY),
  materials: v.optional(v.strictObject({ track: MATERIAL, props: MATERIAL, ball: MATERIAL }), {}),
  race: v.optional(v.nullable(raceSchema), null),
});

/** How many inputs each step takes. */
export function inputCount({ race }: Pick<RunSetup, 'race'>): number {
  return Math.max(1, race?.people ?? 1);
}

export function otherSolver(solver: SolverName): SolverName {
  return solver === 'custom' ? 'havok' : 'custom';
}
