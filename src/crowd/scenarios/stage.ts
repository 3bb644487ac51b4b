/** The few moves from which gallery scenarios are built. Places are in cells. */
import { createCrowd, type Crowd } from '../crowd.js';
import type { StructureKindName, UnitKindName } from '../rules/catalogue.js';
import { CELL_SIZE, type FlagName } from '../rules/flags.js';
import type { Structure, StructureOptions } from '../world/structure.js';
import type { Unit, UnitOptions } from '../world/unit.js';
import type { Scenario } from './scenario.js';

export class Stage {
  constructor(readonly crowd: Crowd) {}

  /** Fills a rectangle of cells with a kind of terrain. */
  fill(...area: Parameters<Crowd['world']['fillTerrain']>): void {
    this.crowd.world.fillTerrain(...area);
  }

  paint(column: number, row: number, columns: number, rows: number, flag: FlagName | 'any', closed: boolean): void {
    for (let r = row; r < row + rows; r++) {
      for (let c = column; c < column + columns; c++)
        this.crowd.world.setTerrainFlag(c * CELL_SIZE, r * CELL_SIZE, flag, closed);
    }
  }

  /** Puts a unit's true position there. */
  unit(kind: UnitKindName, column: number, row: number, options: Partial<UnitOptions> = {}): Unit {
    return this.crowd.world.addUnit({ kind, x: column * CELL_SIZE, y: row * CELL_SIZE, ...options });
  }

  /** A unit of the other side that holds its ground. */
  sentry(kind: UnitKindName, column: number, row: number, options: Partial<UnitOptions> = {}): Unit {
    const unit = this.unit(kind, column, row, { owner: 1, ...options });
    this.crowd.hold([unit.id]);
    return unit;
  }

  /** `count` units in files of `depth`, three cells apart, growing east and north. */
  block(kind: UnitKindName, count: number, depth: number, column: number, row: number, owner = 0): Unit[] {
    return Array.from({ length: count }, (_, i) =>
      this.unit(kind, column + 3 * Math.floor(i / depth), row + 3 * (i % depth), { owner }),
    );
  }

  structure(kind: StructureKindName, column: number, row: number, options: Partial<StructureOptions> = {}): Structure {
    return this.crowd.world.addStructure({ kind, x: column * CELL_SIZE, y: row * CELL_SIZE, ...options });
  }

  send(units: Unit | Unit[], column: number, row: number): void {
    this.crowd.move(
      [units].flat().map(({ id }) => id),
      { x: column * CELL_SIZE, y: row * CELL_SIZE },
    );
  }

  /** Sends each unit due east, by itself. */
  sendEast(units: Unit[], column: number): void {
    for (const unit of units) this.send(unit, column, unit.y / CELL_SIZE);
  }
}

interface Script extends Omit<Scenario, 'focus' | 'create'> {
  /** Columns and rows; 40 by 24 unless given. */
  readonly size?: readonly [number, number];
  readonly build: (stage: Stage) => void;
}

/** A scenario on a grass map of its own, with the whole map in view. */
export function staged({ size: [columns, rows] = [40, 24], build, ...rest }: Script): Scenario {
  return {
    ...rest,
    focus: { x: (columns * CELL_SIZE) / 2, y: (rows * CELL_SIZE) / 2, span: Math.max(columns, 1.5 * rows) * CELL_SIZE },
    create() {
      const crowd = createCrowd({ columns, rows });
      build(new Stage(crowd));
      return crowd;
    },
  };
}
