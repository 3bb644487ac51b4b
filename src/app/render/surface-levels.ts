/** Colours a track by how hard it is to ride. */
import { clamp, withinPeriod } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Difficulty } from '../../drive/track-analysis/findings.js';
import { routeDistancesAt } from '../../track/road-grid.js';
import type { Route, Surface, Track } from '../../track/track.js';
import { Model } from './geometry.js';
import { rgb } from './palette.js';
import type { Rgb } from './palette.js';
import type { SurfacePiece } from './surface-pieces.js';

/** Evenly spaced from level 0 to level 1, the board's limit. For a legend to match. */
export const DIFFICULTY_CSS = ['#2a6fdb', '#2fc48a', '#f2e04b', '#ff2f45'] as const;
const STOPS = DIFFICULTY_CSS.map(rgb);
/** In metres: half the width of the coloured band on open ground, and its height over the route. */
const BAND = { halfWidth: 1.5, lift: 0.25 } as const;

function difficultyColor(level: number): Rgb {
  const stop = clamp(level, 0, 1) * (STOPS.length - 1);
  const i = Math.min(Math.floor(stop), STOPS.length - 2);
  return vec3.lerp(STOPS[i], STOPS[i + 1], stop - i);
}

function levelAt({ levels, spacing }: Difficulty, distance: number): number {
  return levels[withinPeriod(Math.round(distance / spacing), levels.length)];
}

/** The surface material's `wash` for each vertex of a piece of road. A Möbius strip shows the harder of its sides. */
export function washOf(
  track: Pick<Track, 'knots'>,
  surface: Surface,
  { uvs }: SurfacePiece,
  difficulty: Difficulty,
): Float32Array {
  const wash = new Float32Array(2 * uvs.length);
  let color: Rgb = STOPS[0];
  for (let vertex = 0; 2 * vertex < uvs.length; vertex++) {
    const v = uvs[2 * vertex + 1];
    if (vertex === 0 || v !== uvs[2 * vertex - 1]) {
      const levels = routeDistancesAt(track, surface, v).map((distance) => levelAt(difficulty, distance));
      color = difficultyColor(Math.max(...levels));
    }
    for (let channel = 0; channel < 3; channel++) wash[4 * vertex + channel] = color[channel];
    wash[4 * vertex + 3] = 1;
  }
  return wash;
}

/** A band along the route where there is no road to colour: over gaps, or `everywhere`. */
export function difficultyBand(route: Route, difficulty: Difficulty, everywhere: boolean): Model {
  const model = new Model();
  const { spacing, levels } = difficulty;
  for (const [i, level] of levels.entries()) {
    if (!everywhere && !route.at((i + 0.5) * spacing).gap) continue;
    const [from, to] = [i, i + 1].map((sample) => {
      const { position, forward, up } = route.at(sample * spacing);
      const middle = vec3.addScaled(position, up, BAND.lift);
      return [-1, 1].map((side) => vec3.addScaled(middle, vec3.cross(forward, up), side * BAND.halfWidth));
    });
    model.face([from[0], from[1], to[1], to[0]], { color: vec3.scale(difficultyColor(level), 0.8), emission: 1 });
  }
  return model;
}
