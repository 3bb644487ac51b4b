/** A drive leaves the page, so the map waits in the tab's storage until the crowd is opened again. */
import { writeCrowdMap } from '../../crowd/map-file.js';
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import type { CrowdWorld } from '../../crowd/world/crowd-world.js';
import { mapScenario } from './opened-map.js';

const [MAP_KEY, ID_KEY] = ['skyroll-crowd-map', 'skyroll-crowd-map-id'];

/** False if the browser has no room for it. */
export function keepMap({ id }: Scenario, world: CrowdWorld): boolean {
  try {
    sessionStorage.setItem(ID_KEY, id);
    sessionStorage.setItem(MAP_KEY, writeCrowdMap(world));
    return true;
  } catch {
    return false;
  }
}

/** Gives the kept map once, so that a reload starts afresh, and not if the address names another scenario. */
export function takeKeptMap(): Scenario | null {
  try {
    const [text, id] = [sessionStorage.getItem(MAP_KEY), sessionStorage.getItem(ID_KEY)];
    sessionStorage.removeItem(MAP_KEY);
    const named = new URLSearchParams(location.search).get('scenario') ?? id;
    return text && named === id ? mapScenario(text, `${id}.crowd.json`) : null;
  } catch {
    // Storage is forbidden, so nothing was kept.
    return null;
  }
}
