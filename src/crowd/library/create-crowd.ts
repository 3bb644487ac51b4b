/** The library's way in. It shows of a crowd only what `contract.ts` promises. */
import { checkChoice, checkKeys, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { readAnyMap } from '../any-map.js';
import { Crowd as WholeCrowd } from '../crowd.js';
import { CrowdWorld } from '../world/crowd-world.js';
import { CheckedMap } from './checked-map.js';
import type { Crowd, CrowdOptions } from './contract.js';

export function createCrowd(options: CrowdOptions = {}): Crowd {
  checkKeys('options', options, ['map', 'columns', 'rows', 'shape']);
  const { map, columns = 64, rows = 64, shape = 'squares' } = options;
  checkChoice('shape', shape, ['squares', 'circles']);
  if (map !== undefined && typeof map !== 'string') refuse('map', "a map file's text", map);
  if (map !== undefined && (options.columns !== undefined || options.rows !== undefined))
    throw new InputError('give either a map or columns and rows, not both');
  const world = map === undefined ? new CrowdWorld(columns, rows) : readAnyMap(map, 'map');
  const crowd = new WholeCrowd(world, shape);
  return {
    world: new CheckedMap(world),
    mover: {
      get shape() {
        return crowd.shape;
      },
      set shape(value) {
        crowd.shape = value;
      },
      pathOf: (id) => crowd.mover.pathOf(world.requireUnit(id).id),
      obstaclesOf: (id) => crowd.mover.obstaclesOf(world.requireUnit(id).id),
    },
    get time() {
      return crowd.time;
    },
    tick: () => crowd.tick(),
    move: (ids, goal) => crowd.move(ids, goal),
    attack: (ids, targetId) => crowd.attack(ids, targetId),
    harvest: (ids, sourceId) => crowd.harvest(ids, sourceId),
    stop: (ids) => crowd.stop(ids),
    hold: (ids) => crowd.hold(ids),
    areaEffect: (effect) => crowd.areaEffect(effect),
    change: (id, changes) => crowd.change(id, changes),
    activityOf: (id) => crowd.activityOf(id),
    loadOf: (id) => crowd.loadOf(id),
    stockOf: (owner) => crowd.stockOf(owner),
  };
}
