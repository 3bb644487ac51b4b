/** The crowd in play, the selection, and what each tool does to them. It knows nothing of the screen. */
import type { Crowd } from '../../crowd/crowd.js';
import type { Point } from '../../crowd/movement/mover.js';
import { STRUCTURE_KINDS } from '../../crowd/rules/catalogue.js';
import type { UnitKindName } from '../../crowd/rules/catalogue.js';
import type { CrowdWorld, Entity } from '../../crowd/world/crowd-world.js';
import { placeStructure } from '../../crowd/world/placement.js';
import type { Unit, UnitOptions, UnitSettings } from '../../crowd/world/unit.js';
import { InputError } from '../../core/input-error.js';
import { cellsUnder, paint } from './brush.js';
import { cellsAsTheyAre, EditHistory, removal, unitsAsTheyAre } from './edit-history.js';
import type { Edit } from './edit-history.js';
import { Selection } from './selection.js';
import { placeSquad } from './squad.js';
import { defaultToolSettings } from './tools.js';

/** A point of the ground, and whatever is seen in front of it. */
export interface Spot extends Point {
  readonly entity: Entity | null;
}

export class Editor {
  readonly settings = defaultToolSettings();
  selection: Selection;
  history = new EditHistory();

  /** `say` is given a few words on what was done or refused. `edited` is called after each edit of the map. */
  constructor(
    public crowd: Crowd,
    readonly say: (text: string) => void,
    private readonly edited: () => void,
  ) {
    this.selection = new Selection(crowd.world);
  }

  get world(): CrowdWorld {
    return this.crowd.world;
  }

  play(crowd: Crowd): void {
    this.crowd = crowd;
    this.selection = new Selection(crowd.world);
    this.history = new EditHistory();
    this.settings.tool = 'select';
  }

  /** Runs `edit`, and tells why if it is refused. */
  attempt(edit: () => void): void {
    try {
      edit();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.say(error.message);
    }
  }

  change(changes: Partial<UnitSettings>): void {
    const { units } = this.selection;
    const inverse = unitsAsTheyAre(this.crowd, units);
    this.attempt(() =>
      units.forEach(({ id }, index) => {
        this.crowd.change(id, changes);
        if (index === 0) this.record(inverse);
      }),
    );
  }

  /** A box round several sides takes one of them, as an order to both would be of no use: the lowest player's. */
  selectSide(units: readonly Unit[], adding: boolean): void {
    const owner = units.reduce((least, unit) => Math.min(least, unit.owner), Infinity);
    const side = units.filter((unit) => unit.owner === owner);
    if (adding) this.selection.add(side);
    else this.selection.set(side);
  }

  /** Uses the tool in hand. With `adding`, a unit joins or leaves the selection. */
  use(spot: Spot, adding = false): void {
    const { world, selection } = this;
    const { tool, unit, structure, owner, radius, damage } = this.settings;
    const { x, y, entity } = spot;
    this.attempt(() => {
      switch (tool) {
        case 'select':
          if (!adding) selection.set([]);
          if (entity?.type === 'unit') selection.toggle(entity);
          return;
        case 'order':
          return this.order(spot, true);
        case 'cast':
          return this.say(`Circles hit: ${this.crowd.areaEffect({ x, y, radius, damage }).length}`);
        case 'place':
          return this.place({ kind: unit, owner, x, y });
        case 'build': {
          const built =
            structure === 'item' ? world.addItem({ x, y }) : placeStructure(world, { kind: structure, owner, x, y });
          return this.record(removal(this.crowd, [built]));
        }
        case 'paint':
          return this.paint(spot, spot);
        case 'erase':
          if (entity) this.remove([entity]);
      }
    });
  }

  /**
   * What the right button does: those that can, harvest or attack what is there, and the rest walk to it. With `force`
   * they attack their own side, and trees too.
   */
  order({ x, y, entity }: Spot, force = false): void {
    const { crowd } = this;
    const { units } = this.selection;
    if (units.length === 0) return this.say('Select some units first');
    const walkers = new Set(units.map(({ id }) => id));
    const busy = (ids: readonly number[]): void => ids.forEach((id) => walkers.delete(id));
    if (entity && entity.type !== 'item' && entity.type !== 'doodad') {
      const resource = entity.type !== 'unit' && STRUCTURE_KINDS[entity.kind].resource;
      if (resource) busy(crowd.harvest([...walkers], entity.id));
      const hostile = ({ owner }: Unit): boolean =>
        force ? resource !== 'gold' : !resource && (entity.type === 'destructible' || owner !== entity.owner);
      const attackers = units.filter((unit) => walkers.has(unit.id) && hostile(unit)).map(({ id }) => id);
      busy(crowd.attack(attackers, entity.id));
    }
    if (walkers.size > 0) crowd.move([...walkers], { x, y });
  }

  /** With `extend`, it is part of the last stroke. */
  paint(from: Point, to: Point, extend = false): void {
    const [{ world }, { brush }] = [this, this.settings];
    const cells = cellsUnder(world, brush, from, to);
    this.record(cellsAsTheyAre(world, cells), extend);
    paint(world, brush, cells);
  }

  travel(way: 'undo' | 'redo'): void {
    this.history.travel(way);
    this.edited();
  }

  private record(inverse: Edit, extend = false): void {
    this.history.record(inverse, extend);
    this.edited();
  }

  private place(options: UnitOptions & { kind: UnitKindName }): void {
    const { count } = this.settings;
    const placed = placeSquad(this.world, options, count);
    this.selection.set(placed);
    this.record(removal(this.crowd, placed));
    if (placed.length < count) this.say(`There was room for ${placed.length} of ${count}`);
  }

  remove(entities: readonly Entity[]): void {
    if (entities.length > 0) this.record(removal(this.crowd, entities)());
  }
}
