/** A world from a Moving AI map, one pathing cell to each of its cells. */
import { type MovingAiMap, TERRAIN } from '../moving-ai/map-reader.js';
import type { TerrainKind } from '../rules/terrain.js';
import { CrowdWorld } from './crowd-world.js';

/** In game units. Woods stop what cliffs stop, and are drawn lower to tell the two apart. */
const WOODS_HEIGHT = 64;

/** Those maps say nothing of flyers, so nothing here closes the air. */
const KINDS: Readonly<Record<number, readonly [kind: TerrainKind, height?: number]>> = {
  [TERRAIN.swamp]: ['shallows'],
  [TERRAIN.water]: ['water'],
  [TERRAIN.trees]: ['cliff', WOODS_HEIGHT],
  [TERRAIN.outOfBounds]: ['cliff'],
};

/** The file's top row is the northern one, so its cell (x, y) is in column x and row `height - 1 - y`. */
export function worldFromMovingAi({ width, height, terrain }: MovingAiMap): CrowdWorld {
  const world = new CrowdWorld(width, height);
  terrain.forEach((value, i) => {
    if (value !== TERRAIN.ground) world.setTerrain(i % width, height - 1 - Math.floor(i / width), ...KINDS[value]);
  });
  return world;
}
