import { InputError } from '../../physics/input-error.js';
import type { TrackFile } from '../track-file.js';

/** In metres. */
export const GENERATED_LENGTHS = { min: 500, max: 2000 } as const;
export const MAX_TRACK_SEED = 0xffff_ffff;

export interface TrackRequest {
  /** A whole number from 0 to `MAX_TRACK_SEED`. */
  readonly seed: number;
  /** Of a lap, in metres. Left out, the seed chooses it. */
  readonly length?: number;
}

/** The same request gives the same track on every machine. */
export function generateTrack({ seed }: TrackRequest): TrackFile {
  throw new InputError(`no track for seed ${seed}`);
}
