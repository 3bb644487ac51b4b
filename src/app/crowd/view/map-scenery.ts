/** A map at rest, as the driving scene shows it. */
import type { MapState } from '../../../crowd/map-state.js';
import { surfaceHeight } from '../../../crowd/relief.js';
import { isSolid } from '../../../crowd/solids.js';
import type { Shading } from '../../render/shading.js';
import { FigureBatches } from './figure-batches.js';
import { GroundMarks } from './ground-marks.js';
import { addFixtures, addUnit, teamColor, unitStance } from './looks.js';
import { TerrainView } from './terrain-view.js';

/** A unit's body is its whole square, which is wider than its figure, so the square is drawn too. */
export function drawMap(shading: Shading, map: MapState): { dispose(): void } {
  const terrain = new TerrainView(shading, map);
  const figures = new FigureBatches(shading);
  const squares = new GroundMarks(shading, 'squares', false);
  addFixtures(figures, map);
  for (const unit of map.units) {
    if (unit.inside) continue;
    const stance = unitStance(map, unit);
    addUnit(figures, unit, stance);
    if (!isSolid(unit)) continue;
    const [{ x, y }, half] = [stance, unit.side / 2];
    squares.rectangle(x, y, surfaceHeight(map, x, y), half, half, {
      color: teamColor(unit.owner),
      fill: 0.35,
      edge: 2,
    });
  }
  figures.flush();
  squares.flush();
  return {
    dispose() {
      for (const part of [terrain, figures, squares]) part.dispose();
    },
  };
}
