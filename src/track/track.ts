/** A track as the simulation and the page use it: built from a track file, ready to collide with and to draw. */
import type { Bounds } from '../core/math/bounds.js';
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Shape } from '../physics/shape.js';
import type { BodyOptions } from '../physics/world.js';
import type { MovingProp, TrackJoint } from './prop-motion.js';
import type { TrackFile } from './track-file.js';

/** One sheet of triangles. The same triangles are collided with and drawn. */
export interface Surface {
  readonly name: string;
  /** How it is painted: a `road` has lanes and chevrons along v; `ground` has a grid. */
  readonly look: 'road' | 'ground';
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** What is collided with, where the triangles are the faces of solids. */
  readonly shape?: Shape;
  /** Smooth normals, for drawing only. */
  readonly normals: Float32Array;
  /** On a road, u runs from 0 to 1 across it and v is metres along it. On ground both are metres. */
  readonly uvs: Float32Array;
  /** A road's width in metres, measured over its surface. */
  readonly width: number;
  /** On a road, the v of each of the file's points, and then of its end. */
  readonly knots?: readonly number[];
}

/** A place on the racing line. */
export interface Station {
  /** Metres from the start. */
  readonly distance: number;
  /** On the surface, or on the flight path across a gap. */
  readonly position: Vec3;
  readonly forward: Vec3;
  /** The surface normal on the side that is ridden. */
  readonly up: Vec3;
  /** Metres of surface to either side. */
  readonly halfWidth: number;
  /** Per metre: how a pipe or a tube curves up to either side. It is negative on the outside of one. */
  readonly crossCurvature: number;
  /** There is no surface here: it is a jump. */
  readonly gap: boolean;
}

/** The closed line that one lap follows. On a Möbius strip that is both sides. */
export interface Route {
  readonly length: number;
  /** Any distance will do: it wraps. */
  at(distance: number): Station;
  /** The distance of the station nearest to `position`, searched about the distance `near` and not wrapped. */
  locate(position: Vec3, near: number): number;
}

/** A strip of the surface that throws a vehicle forward. */
export interface BoostPad {
  /** Of its middle, in metres along the route. */
  readonly distance: number;
  /** Of its middle, in metres over the surface to the right of the route. */
  readonly offset: number;
  /** Its middle, on the surface, with +Z ahead and +Y along the normal. */
  readonly position: Vec3;
  readonly rotation: Quat;
  /** In metres. */
  readonly width: number;
  readonly length: number;
  /** Points that follow the surface: rows from back to front, each from left to right. */
  readonly rows: readonly (readonly Spot[])[];
}

/** A point of the surface, and its normal on the side that is ridden. */
export type Spot = Pick<Station, 'position' | 'up'>;

/** A gate across the route. It is passed when the distance along the route passes its own. */
export interface Checkpoint {
  /** Its index in the file's `checkpoints`, or null for one that the file does not list. */
  readonly index: number | null;
  /** Metres along the route. */
  readonly distance: number;
  /** On the route, with +Z ahead and +Y along the normal. */
  readonly position: Vec3;
  readonly rotation: Quat;
  /** In metres, to either side. */
  readonly halfWidth: number;
}

export interface Track {
  /** What it was built from, which a recording carries along. A track made from a model has none. */
  readonly file: TrackFile | null;
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly surfaces: readonly Surface[];
  /** Obstacles and loose things, as options for `World.addBody`. */
  readonly props: readonly BodyOptions[];
  readonly movingProps?: readonly MovingProp[];
  readonly joints?: readonly TrackJoint[];
  /** In radians: what a board's `maxCorner` must be for its route, if that crosses square corners. */
  readonly sharpestCorner?: number;
  /** By a prop's name: what is drawn in place of its shape. */
  readonly looks?: Readonly<Record<string, Shape>>;
  readonly route: Route;
  /** The distance along the route of each of the file's points, and then the lap's length. See `places.ts`. */
  readonly knots: readonly number[];
  /** In the order of the file's. */
  readonly boostPads: readonly BoostPad[];
  /** In the order they are passed. The start and finish line is not among them. */
  readonly checkpoints: readonly Checkpoint[];
  /** On the surface, with +Z ahead and +Y along the normal. A vehicle starts above it by its own height. */
  readonly start: { readonly position: Vec3; readonly rotation: Quat };
  /** Holds every surface. */
  readonly bounds: Bounds;
}
