/** Makes a closed track from a seed. Nothing is simulated: it rides because each part keeps within the board's limits. */
import { Random } from '../../core/math/random.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import { checkKeys, checkRange, checkWholeNumber } from '../../core/checks.js';
import { toRoadPoints } from '../pieces/waypoints.js';
import { closedSpline } from '../spline.js';
import { checkTrackFile } from '../track-file.js';
import type { TrackFile } from '../track-file.js';
import { drawPads, drawTitle, placeGates } from './dressing.js';
import { raise } from './elevation.js';
import type { Laid } from './elevation.js';
import { closePlan } from './ground-plan.js';
import { drawRecipe, drawTurns, shortestOf } from './recipe.js';
import type { Recipe } from './recipe.js';
import type { StretchKind } from './stretches.js';

/** In metres. */
export const GENERATED_LENGTHS = { min: 500, max: 2000 } as const;
export const MAX_TRACK_SEED = 0xffff_ffff;

export interface TrackRequest {
  /** A whole number from 0 to `MAX_TRACK_SEED`. */
  readonly seed: number;
  /** Of a lap, in metres. Left out, the seed chooses it. */
  readonly length?: number;
}

export interface GeneratedTrack {
  readonly file: TrackFile;
  /** In the order they are met, without the start and the plain bends. */
  readonly pieces: readonly StretchKind[];
}

/** In metres. A lap keeps this far inside the range, so that no way of measuring it falls outside. */
const LENGTH_MARGIN = 0.5;
/** Plans tried for one recipe, and recipes for one track. The second is a hundred times what a hard length needs. */
const PLANS = 6;
const RECIPES = 5000;
/** A layout that crosses itself gives way to a ring after so many. */
const RECIPES_BEFORE_RING = 25;

/** The same request gives the same track on every machine. */
export function generateTrack(request: TrackRequest): TrackFile {
  return designTrack(request).file;
}

/** `generateTrack`, and what it put in. */
export function designTrack(request: TrackRequest): GeneratedTrack {
  checkKeys('a generated track', request, ['seed', 'length']);
  const { seed } = request;
  const { min, max } = GENERATED_LENGTHS;
  checkWholeNumber('seed', seed, 0, MAX_TRACK_SEED);
  const random = new Random(seed);
  const drawn = Math.round(random.range(min, max));
  const asked = request.length === undefined ? drawn : checkRange('length', request.length, min, max);
  const length = clamp(asked, min + LENGTH_MARGIN, max - LENGTH_MARGIN);
  const title = drawTitle(random);

  const { recipe, lap } = drawLap(random, length);
  const scale = length / knotsOf(lap)[lap.length];
  const sized = lap.map((laid) => ({ ...laid, position: vec3.scale(laid.position, scale) }));
  const knots = knotsOf(sized);
  const landmarks = recipe.parts.map(({ kind }, leg) => {
    const point = lap.findIndex((laid) => laid.leg === leg);
    return { kind, point, distance: knots[point] };
  });
  const pieces = landmarks.map(({ kind }) => kind).filter((kind) => kind !== 'start' && kind !== 'bend');
  const file = {
    format: 'skyroll-track',
    version: 1,
    name: asked === drawn ? `seed-${seed}` : `seed-${seed}-${Math.round(asked)}m`,
    title,
    description: `Seed ${seed}, ${Math.round(asked)} m: ${pieces.join(', ').replaceAll('wall-ride', 'wall ride')}.`,
    course: { type: 'road', points: toRoadPoints(sized) },
    boostPads: drawPads(random, landmarks, knots, recipe.style.width),
    checkpoints: placeGates(landmarks, length),
  };
  return { file: checkTrackFile(file, file.name), pieces };
}

/** Draws until a plan closes on the map and can be raised clear of itself. */
function drawLap(random: Random, length: number): { recipe: Recipe; lap: Laid[] } {
  const turns = drawTurns(random, length);
  for (let i = 0; i < RECIPES; i++) {
    const recipe = drawRecipe(random, length, i < RECIPES_BEFORE_RING ? turns : 1);
    for (let k = 0; k < PLANS && shortestOf(recipe.parts) < length; k++) {
      const legs = closePlan(random, recipe, length);
      const lap = legs && raise(random, legs, recipe.style);
      if (lap) return { recipe, lap };
    }
  }
  throw new Error(`no lap of ${length} m would close`);
}

function knotsOf(lap: readonly Laid[]): readonly number[] {
  const positions = lap.map(({ position }) => position);
  const gaps = lap.map(({ gap }) => gap);
  return closedSpline(positions, gaps).knots;
}
