import type { Command } from 'commander';
import { BUILT_IN_SCENES, findBuiltInScene } from '../compare/scene/built-in/built-in-scenes.js';
import { compareScene, RATE, SECONDS } from '../compare/scene/comparison.js';
import type { PhysicsScene } from '../compare/scene/physics-scene.js';
import { readScene } from '../compare/scene/reading/read-scene.js';
import type { ComparisonReport } from '../compare/scene/report.js';
import { divergenceText, faultsOf, MEASURES, secondsText, SOLVER_LABELS } from '../compare/scene/wording.js';
import { isUsable, refuse } from '../core/checks.js';
import { parseDecimal } from '../core/files/decimal.js';
import { inFile } from '../core/input-error.js';
import type { Vec3 } from '../core/math/vec3.js';
import { MAX_MODEL_BYTES } from '../models/read-model.js';
import { SOLVERS } from '../physics/world.js';
import type { SolverName } from '../physics/world.js';
import { readSideFile } from './colliders-files.js';
import type { Context } from './context.js';
import { jsonFlag, numberParser, solverFlag } from './flags.js';
import { isMissing, readInputFile } from './input-file.js';
import { formatExamples, formatJson, formatTable, printable } from './report.js';

interface CompareFlags {
  readonly seconds?: number;
  readonly rate: number;
  readonly gravity?: Vec3;
  readonly check?: boolean;
  readonly solver?: SolverName;
  readonly json?: boolean;
}

/** In milliseconds between two lines of progress. */
const PROGRESS_INTERVAL = 2000;
/** Of warnings on standard error. The JSON has them all. */
const MAX_WARNINGS = 20;

function parseGravity(text: string): Vec3 {
  const numbers = text.split(',').map(parseDecimal);
  if (![1, 3].includes(numbers.length) || !numbers.every(isUsable))
    refuse('--gravity', 'one number, or three as in 0,0,-9.8', text);
  const [x, y, z] = numbers;
  return numbers.length === 1 ? [0, -Math.abs(x), 0] : [x, y, z];
}

function formatReport(report: ComparisonReport): string {
  const { bodies, seconds, rate, finerRate, solvers, firstDivergence, finerRunsPart, verdict } = report;
  const rows = MEASURES.map(([label, text]) => [label, ...SOLVERS.map((solver) => text(solvers[solver]))]);
  const lines = [
    `First divergence: ${firstDivergence ? divergenceText(firstDivergence) : 'none'}`,
    `Finer runs, at ${finerRate} Hz: ${finerRunsPart ? divergenceText(finerRunsPart) : 'they agree'}`,
    '',
    verdict.text,
  ];
  return [
    `${bodies.length} moving ${bodies.length === 1 ? 'body' : 'bodies'}, ${secondsText(seconds)} at ${rate} Hz\n`,
    formatTable([['', ...SOLVERS.map((solver) => SOLVER_LABELS[solver])], ...rows]),
    `${lines.map(printable).join('\n')}\n`,
  ].join('\n');
}

function progressPrinter(seconds: number, context: Context): (share: number) => void {
  let printed = performance.now();
  return (share) => {
    if (performance.now() - printed < PROGRESS_INTERVAL || share === 1) return;
    printed = performance.now();
    context.err(`${secondsText(share * seconds)} of ${secondsText(seconds)} (${Math.floor(100 * share)}%)\n`);
  };
}

/** A file comes before one of our scenes that has its name. */
async function openScene(file: string, gravity: Vec3 | undefined): Promise<{ scene: PhysicsScene; seconds: number }> {
  const builtIn = findBuiltInScene(file.toLowerCase());
  if (builtIn && (await isMissing(file)))
    return { scene: { ...builtIn.build(), ...(gravity && { gravity }) }, seconds: builtIn.seconds };
  const sideFile = (name: string): Promise<Uint8Array | undefined> => readSideFile(file, name);
  const scene = await readScene(await readInputFile(file, MAX_MODEL_BYTES), file, { gravity, sideFile });
  return { scene, seconds: SECONDS.default };
}

async function compare(file: string, { rate, gravity, ...flags }: CompareFlags, context: Context): Promise<void> {
  const { scene, seconds: usual } = await openScene(file, gravity);
  const seconds = flags.seconds ?? usual;
  for (const text of scene.warnings.slice(0, MAX_WARNINGS)) context.err(`Warning: ${printable(`${file}: ${text}`)}\n`);
  if (scene.warnings.length > MAX_WARNINGS) context.err(`Warning: and ${scene.warnings.length - MAX_WARNINGS} more\n`);

  const options = { seconds, rate, now: () => performance.now(), onProgress: progressPrinter(seconds, context) };
  const report = await compareScene(scene, options).catch((error: unknown) => {
    throw inFile(file, error);
  });
  context.out(flags.json ? formatJson(report) : formatReport(report));
  const checked = flags.solver ? [flags.solver] : SOLVERS;
  const faults = checked.flatMap((solver) => faultsOf(report.solvers[solver]).map((fault) => `${solver} ${fault}`));
  if (flags.check && faults.length > 0) throw new Error(`--check: ${faults.join('; ')}`);
}

export function addCompare(program: Command, context: Context): void {
  program
    .command('compare')
    .description('run your own scene on both solvers, and say which suits it')
    .argument(
      '<file>',
      `a glTF or GLB with physics, any FBX, glTF, GLB or OBJ model to drop on a floor, or one of ${BUILT_IN_SCENES.map(({ name }) => name).join(', ')}`,
    )
    .option(
      '--seconds <s>',
      `how long to simulate (default: ${SECONDS.default}, or a built-in scene's own)`,
      numberParser('--seconds', SECONDS.min, SECONDS.max),
    )
    .option('--rate <Hz>', 'steps a second', numberParser('--rate', RATE.min, RATE.max), RATE.default)
    .option('--gravity <g>', 'in m/s²: one number, which pulls down, or x,y,z (default: 9.8)', parseGravity)
    .option('--check', 'exit with 1 if a body passes through another, or the scene explodes')
    .addOption(solverFlag('check only this solver, and not both').default(undefined).implies({ check: true }))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll compare level.glb --seconds 10', 'which solver suits this scene'],
        ['skyroll compare crate.fbx --gravity 1.62', 'drop a model on the moon'],
        ['skyroll compare level.glb --check --solver havok', 'fail a build if Havok tunnels or explodes'],
      ]),
    )
    .action((file: string, flags: CompareFlags) => compare(file, flags, context));
}
