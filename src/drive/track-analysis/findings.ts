/** What `analyseTrack` (in `analyse-track.ts`) finds. All of it is plain data. */
import type { Vec3 } from '../../core/math/vec3.js';

/** What a stretch asks of the board: a sideways bend, a dip, a crest, a twist, a narrow road or a jump. */
export type Cause = 'bend' | 'dip' | 'crest' | 'twist' | 'narrow' | 'jump';

export interface Difficulty {
  /** In metres. Sample i is at `i * spacing` along the route, and the last joins the first. */
  readonly spacing: number;
  /** The share of the board's limit that is used: 0 is a wide straight, and past 1 it cannot be held at this speed. */
  readonly levels: Float32Array;
  readonly causes: readonly Cause[];
}

export interface Problem {
  /**
   * `crossing`: two surfaces cut each other. `clearance`: one leaves the board no room over another.
   * `fold`: the inside edge of a bend doubles back. `bend`: too tight for the board at this speed.
   * `jump`: the board does not reach the far side at this speed.
   */
  readonly kind: 'crossing' | 'clearance' | 'fold' | 'bend' | 'jump';
  /** In metres along the route: the stretch, and its worst place. `to` passes the lap's length if it spans the line. */
  readonly from: number;
  readonly to: number;
  readonly distance: number;
  /** Where to put a marker. */
  readonly position: Vec3;
  /** A sentence for the user, with the figures. */
  readonly message: string;
}

export interface TrackAnalysis {
  /** In m/s. */
  readonly speed: number;
  readonly difficulty: Difficulty;
  /** In the order they are met. */
  readonly problems: readonly Problem[];
}
