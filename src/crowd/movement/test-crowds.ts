/** Crowds for tests and the benchmark, and a check of overlap that shares no code with movement. */
import type { Random } from '../../core/math/random.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import type { Unit, UnitOptions } from '../world/unit.js';
import type { MoveShape } from './mover.js';

/** Game units: far above rounding, and far below anything that can be seen. */
const OVERLAP_TOLERANCE = 1e-5;

/** Units in rows of `across`, north and east of (x, y), each somewhere within `slack` of its place. */
export function addBlock(
  world: CrowdWorld,
  random: Random,
  block: UnitOptions & { count: number; across: number; pitch: number; slack: number },
): Unit[] {
  return Array.from({ length: block.count }, (_, i) =>
    world.addUnit({
      ...block,
      x: block.x + (i % block.across) * block.pitch + random.range(0, block.slack),
      y: block.y + Math.floor(i / block.across) * block.pitch + random.range(0, block.slack),
    }),
  );
}

/** The first unit that overlaps another or a closed cell, in words. */
export function findOverlap(world: CrowdWorld, shape: MoveShape = 'squares'): string | undefined {
  const units = world.units.toSorted((a, b) => a.x - b.x);
  const widest = units.reduce((most, unit) => Math.max(most, 2 * unit.collisionSize, unit.side - unit.shift), 0);
  for (const [i, a] of units.entries()) {
    if (world.blockedUnder(a.x + a.shift, a.y + a.shift, a.side - OVERLAP_TOLERANCE) & a.stoppedBy) {
      return `unit ${a.id} is in a closed cell`;
    }
    for (let j = i + 1; j < units.length && units[j].x - a.x < widest; j++) {
      const b = units[j];
      if (!(a.blocks & b.stoppedBy && b.blocks & a.stoppedBy)) continue;
      const x = b.x - a.x;
      const y = b.y - a.y;
      const depth =
        shape === 'circles'
          ? a.collisionSize + b.collisionSize - Math.sqrt(x * x + y * y)
          : (a.side + b.side) / 2 - Math.max(Math.abs(x + b.shift - a.shift), Math.abs(y + b.shift - a.shift));
      if (depth > OVERLAP_TOLERANCE) return `units ${a.id} and ${b.id} overlap by ${depth}`;
    }
  }
  return undefined;
}
