/** What each fit costs on 100,000 vertices, and what decomposition adds to a volume. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { fit, FIT_KINDS } from '../../src/colliders/fitting/fit.js';
import type { FitKind } from '../../src/colliders/fitting/fit.js';
import { worstEscape } from '../../src/colliders/fitting/test-enclosure.js';
import { letterL, torus, torusVolume, turned } from '../../src/colliders/fitting/test-meshes.js';
import type { TestMesh } from '../../src/colliders/fitting/test-meshes.js';
import type { Group, Row } from '../group.js';
import { CLOUDS } from '../scenes/clouds.js';
import { median } from '../timing.js';

/** The bundle puts every file in one folder. */
const FIT_COST = fileURLToPath(new URL('fit-cost.js', import.meta.url));
const TIMED_KINDS = FIT_KINDS.filter((kind) => kind !== 'decomposition');
/** In metres, on models a few metres long. */
const MOST_ESCAPE = 1e-5;
const ORIENTATIONS = 8;

interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
  readonly escape: number;
}

const measured = new Map<FitKind, Cost[][]>();

/** The runs on each cloud. The rows for time and for memory share them. */
function costs(kind: FitKind, repeats: number): Cost[][] {
  const run = (cloud: string): Cost =>
    JSON.parse(execFileSync(process.execPath, [FIT_COST, kind, cloud], { encoding: 'utf8' })) as Cost;
  const runs =
    measured.get(kind) ?? Object.keys(CLOUDS).map((cloud) => Array.from({ length: repeats }, () => run(cloud)));
  measured.set(kind, runs);
  return runs;
}

function escapeFault(escapes: readonly number[]): string | undefined {
  const worst = Math.max(...escapes);
  return worst <= MOST_ESCAPE ? undefined : `a vertex is ${worst} m outside`;
}

function timeRow(kind: FitKind): Row {
  return {
    name: `fit-${kind}`,
    label: `CPU time of ${kind}`,
    unit: ' s',
    target: 1,
    async measure({ repeats }) {
      const clouds = costs(kind, repeats);
      const value = Math.max(...clouds.map((runs) => median(runs.map(({ seconds }) => seconds))));
      return { ours: { value, fault: escapeFault(clouds.flat().map(({ escape }) => escape)) } };
    },
  };
}

const memoryRow: Row = {
  name: 'fit-megabytes',
  label: 'Peak memory of the process, worst of those',
  unit: ' MB',
  target: 500,
  async measure({ repeats }) {
    const runs = TIMED_KINDS.flatMap((kind) => costs(kind, repeats).flat());
    return { ours: { value: Math.max(...runs.map(({ megabytes }) => megabytes)) } };
  },
};

function decompositionRow(name: string, label: string, mesh: () => TestMesh, volume: number): Row {
  return {
    name,
    label: `Volume that decomposition adds to ${label}`,
    unit: '%',
    target: 15,
    async measure() {
      const meshes = Array.from({ length: ORIENTATIONS }, (_, seed) => turned(mesh(), seed));
      const fits = meshes.map((each) => fit('decomposition', each));
      const value = 100 * (Math.max(...fits.map((each) => each.volume)) / volume - 1);
      const note = `up to ${Math.max(...fits.map(({ pieces }) => pieces.length))} pieces`;
      return { ours: { value, note, fault: escapeFault(fits.map((each, i) => worstEscape(each, meshes[i]))) } };
    },
  };
}

export const fitting: Group = {
  name: 'fitting',
  title: 'Fitting colliders',
  contenders: ['ours'],
  rows: [
    ...TIMED_KINDS.map(timeRow),
    memoryRow,
    decompositionRow('decompose-l', 'an L', () => letterL(3, 0.5, 1), 2.75),
    decompositionRow('decompose-torus', 'a torus', () => torus(0.3, 48, 24), torusVolume(0.3, 48, 24)),
    decompositionRow('decompose-ring', 'a thin torus', () => torus(0.1, 64, 16), torusVolume(0.1, 64, 16)),
  ],
};
