/** What a world of 10,000 boxes holds, beside the same `World` on Havok and beside its bare calls, and what `dispose` leaves of it. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Figures, Group, Row, Verdict } from '../group.js';

/** In bytes, over what the process held before the world was made. */
export interface WorldMemory extends Verdict {
  readonly held: number;
  /** After `dispose`. */
  readonly left: number;
}

/** The bundle puts every file in one folder. */
const WORLD_MEMORY = fileURLToPath(new URL('world-memory.js', import.meta.url));

function measureWorld(engine: string, kind: string): WorldMemory {
  const output = execFileSync(process.execPath, ['--expose-gc', WORLD_MEMORY, engine, kind]);
  return JSON.parse(output.toString()) as WorldMemory;
}

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

function heldRow(kind: string, label: string): Row {
  return {
    name: `${kind}-memory`,
    label: `${label}, over Havok's`,
    unit: '',
    target: 1,
    async measure({ contenders }) {
      const base = measureWorld('havok', kind);
      const figures: Figures = {};
      for (const engine of new Set([...contenders, 'havok'])) {
        const { held, fault } = engine === 'havok' ? base : measureWorld(engine, kind);
        figures[engine] = { value: held / base.held, note: megabytes(held), fault };
      }
      return figures;
    },
  };
}

const released: Row = {
  name: 'disposed',
  label: 'Left of the stacks after dispose',
  unit: '%',
  target: 5,
  async measure() {
    const { held, left, fault } = measureWorld('ours', 'stacks');
    return {
      ours: { value: (100 * Math.max(0, left)) / held, note: `${megabytes(left)} of ${megabytes(held)}`, fault },
    };
  },
};

export const memory: Group = {
  name: 'memory',
  title: 'Memory of 10,000 boxes',
  contenders: ['ours', 'havok', 'bare-havok'],
  rows: [heldRow('stacks', 'In stacks of four'), heldRow('pile', 'Poured in a bin'), released],
};
