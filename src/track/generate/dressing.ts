/** What a generated lap gets once it has its shape: a title, boost pads and checkpoints. */
import type { Random } from '../../core/math/random.js';
import { roundTo } from '../../core/math/scalar.js';
import { indexAt } from '../../core/math/table.js';
import type { StoredBoostPad, StoredCheckpoint } from '../track-file.js';
import type { StretchKind } from './stretches.js';

/** A part of the finished lap: the index of its first point, and the metres from the start to there. */
export interface Landmark {
  readonly kind: StretchKind;
  readonly point: number;
  readonly distance: number;
}

const EPITHETS = (
  'Amber Arctic Brass Cinder Cobalt Copper Crimson Dizzy Electric Feral Gilded Hollow Indigo Iron Lunar Midnight ' +
  'Neon Opal Polar Restless Scarlet Silent Solar Thunder Velvet Wild'
).split(' ');
const FORMS = (
  'Bramble Braid Circuit Coil Comet Cyclone Eddy Gauntlet Halo Knot Lasso Meander Orbit Ribbon Riddle Serpent ' +
  'Skein Slingshot Spindle Swoop Tangle Tempest Vortex Whip'
).split(' ');

/** In metres of lap, for each pad. */
const PAD_SPACING = 400;
/** In metres. No pad is this near before a ramp, where it would throw the board past the landing, or before the line. */
const CALM = 120;
/** In metres: how far into a part its pad lies. */
const PAD_INSET = 8;
/** In metres: the least between checkpoints. A long lap spreads them to have no more than `MOST_SPLITS` splits. */
const SHORTEST_SPLIT = 110;
const MOST_SPLITS = 9;

export function drawTitle(random: Random): string {
  return `${random.pick(EPITHETS)} ${random.pick(FORMS)}`;
}

/** Pads lie at the way into a part, on the line or to one side of it. `knots` are the distances of the points. */
export function drawPads(
  random: Random,
  landmarks: readonly Landmark[],
  knots: readonly number[],
  width: number,
): StoredBoostPad[] {
  const length = knots[knots.length - 1];
  const hazards = [length, ...landmarks.filter(({ kind }) => kind === 'jump').map(({ distance }) => distance)];
  const sites = landmarks
    .slice(1)
    .map(({ distance }) => distance)
    .filter((distance) => hazards.every((hazard) => distance > hazard || distance < hazard - CALM));
  const count = Math.min(sites.length, Math.ceil(length / PAD_SPACING));
  return Array.from({ length: count }, (_, i) => ({
    at: roundTo(indexAt(knots, sites[Math.floor(((i + 0.5) * sites.length) / count)] + PAD_INSET), 100),
    offset: roundTo(random.pick([-1, 0, 0, 1]) * (width / 4), 10),
  }));
}

/** Gates stand between parts, where the road is upright. */
export function placeGates(landmarks: readonly Landmark[], length: number): StoredCheckpoint[] {
  const spacing = Math.max(SHORTEST_SPLIT, length / MOST_SPLITS);
  let last = 0;
  return landmarks.flatMap(({ point, distance }) => {
    if (distance - last < spacing || length - distance < spacing) return [];
    last = distance;
    return [{ at: point }];
  });
}
