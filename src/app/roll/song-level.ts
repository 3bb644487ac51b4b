import type { Level } from '../../runner/level.js';
import { generateLevel } from '../../runner/levels/generate.js';
import type { Recipe } from './level-address.js';
import type { Song } from './music/song.js';

/**
 * A person's song is harder where it is louder. A built-in piece's loudness moves only the scenery, so that a seed gives
 * the very course that `skyroll roll` plays.
 */
export function songLevel(
  { piece, title, bpm, beats, countIn, loudness, reference: music }: Song,
  recipe: Recipe,
): Level {
  if (!piece) return { ...generateLevel({ ...recipe, beats, loudness, ...(title !== '' && { title }) }), music };
  const rhythm = countIn > 0 ? { bpm, count: beats.length } : { beats };
  return { ...generateLevel({ ...recipe, ...rhythm }), loudness, music };
}
