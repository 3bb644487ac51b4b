import type { MapInPlay } from './map-in-play.js';

/** Plain data, for `skyroll.state()`. */
export function crowdState({ editor, view, scenario, galleryId }: MapInPlay): Record<string, unknown> {
  const { crowd, world, selection, settings } = editor;
  const onPage = (place: Pick<MouseEvent, 'clientX' | 'clientY'> | null) => place && [place.clientX, place.clientY];
  return {
    scenario: galleryId,
    map: { name: scenario.title, columns: world.columns, rows: world.rows },
    time: crowd.time,
    tool: settings.tool,
    shape: crowd.shape,
    overlays: { ...view.overlays },
    selection: selection.ids,
    units: world.units.map((unit) => {
      const { id, kind, owner, x, y, health, collisionSize, side, movement, pathing, collision } = unit;
      const [screen, activity] = [onPage(view.screenOf(unit)), crowd.activityOf(id)];
      return { id, kind, owner, x, y, screen, activity, health, collisionSize, side, movement, pathing, collision };
    }),
    structures: world.structures.map(({ id, kind, owner, x, y, health }) => {
      return { id, kind, owner, x, y, screen: onPage(view.toScreen({ x, y })), health };
    }),
  };
}
