import { extname } from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import type { ColliderSet } from '../colliders/collider.js';
import { FIT_CHOICES } from '../colliders/colliders.js';
import type { ColliderOptions } from '../colliders/colliders.js';
import { collidersToGlb } from '../colliders/export/collider-glb.js';
import { collidersToJson, reportColliders } from '../colliders/export/collider-json.js';
import { readColliders } from '../colliders/read-colliders.js';
import { MAX_MODEL_BYTES } from '../models/read-model.js';
import type { Vec3 } from '../core/math/vec3.js';
import { parseDecimal } from '../core/files/decimal.js';
import { checkChoice, isUsable, refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { findModels, isFolder, readSideFile } from './colliders-files.js';
import { formatColliders } from './colliders-table.js';
import type { Context } from './context.js';
import { fileFlag, jsonFlag } from './flags.js';
import { readInputFile } from './input-file.js';
import { checkOutputFile, writeOutputFile } from './output-file.js';
import { formatExamples, formatFailure, formatJson, printable } from './report.js';

interface CollidersFlags extends ColliderOptions {
  readonly check?: boolean;
  readonly out?: string;
  readonly json?: boolean;
}

const WRITERS: Readonly<Record<string, (set: ColliderSet) => string | Promise<Uint8Array>>> = {
  '.json': collidersToJson,
  '.glb': collidersToGlb,
};

function parseScale(text: string): Vec3 {
  const factors = text.split(',').map(parseDecimal);
  if (![1, 3].includes(factors.length) || !factors.every(isUsable)) {
    refuse('--scale', 'one number, or three as in 2,1,0.5', text);
  }
  const [x, y = x, z = x] = factors;
  return [x, y, z];
}

function choiceFlag(flag: string, description: string, choices: readonly string[]): Option {
  return new Option(`${flag} <kind>`, description)
    .choices(choices)
    .argParser((text) => checkChoice(flag, text.toLowerCase(), choices));
}

async function load(file: string, { scale, fit, strict, fallback }: CollidersFlags): Promise<ColliderSet> {
  const sideFile = (name: string) => readSideFile(file, name);
  return readColliders(await readInputFile(file, MAX_MODEL_BYTES), file, { scale, fit, strict, fallback, sideFile });
}

function printWarnings(file: string, { warnings }: ColliderSet, context: Context): void {
  for (const { text } of warnings) context.err(`Warning: ${printable(`${file}: ${text}`)}\n`);
}

/** Refuses a bad `--out` before any work is done. */
async function exporter(out: string, model: string): Promise<(set: ColliderSet) => Promise<void>> {
  const write = WRITERS[extname(out).toLowerCase()] ?? refuse('--out', 'a file that ends in .json or .glb', out);
  await checkOutputFile(out, model);
  return async (set) => writeOutputFile(out, await write(set));
}

/** Resolves to the number of warnings, here and below. */
async function reportOne(file: string, flags: CollidersFlags, context: Context): Promise<number> {
  const save = flags.out === undefined ? null : await exporter(flags.out, file);
  const set = await load(file, flags);
  await save?.(set);
  context.out(flags.json ? formatJson(reportColliders(set)) : formatColliders(set.colliders));
  printWarnings(file, set, context);
  return set.warnings.length;
}

async function reportMany(paths: readonly string[], flags: CollidersFlags, context: Context): Promise<number> {
  if (flags.out !== undefined)
    throw new InputError('--out takes the colliders of one model, not of several or a folder');
  const files: object[] = [];
  const errors: string[] = [];
  let warnings = 0;
  for (const { file, error } of await findModels(paths)) {
    const result = error ?? (await load(file, flags).catch((thrown: unknown) => refusalOf(thrown)));
    if (typeof result === 'string') {
      files.push({ file, error: result });
      errors.push(result);
      continue;
    }
    if (flags.json) files.push({ file, ...reportColliders(result) });
    else context.out(`${printable(file)}\n${formatColliders(result.colliders)}\n`);
    printWarnings(file, result, context);
    warnings += result.warnings.length;
  }
  if (flags.json) context.out(formatJson({ files }));
  // Each refusal gets one line. The last ends the command, which prints it in the same form.
  for (const error of errors.slice(0, -1)) context.err(formatFailure(error));
  if (errors.length > 0) throw new InputError(errors[errors.length - 1]);
  return warnings;
}

function refusalOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

async function colliders(paths: readonly string[], flags: CollidersFlags, context: Context): Promise<void> {
  if (flags.scale?.includes(0)) {
    refuse(`${paths.join(', ')}: --scale`, 'other than zero on every axis', flags.scale.join(','));
  }
  const single = paths.length === 1 && !(await isFolder(paths[0]));
  const warnings = await (single ? reportOne(paths[0], flags, context) : reportMany(paths, flags, context));
  if (flags.check && warnings > 0) throw new Error(`--check found ${warnings} warning${warnings > 1 ? 's' : ''}`);
}

export function addColliders(program: Command, context: Context): void {
  program
    .command('colliders')
    .description('turn the collision meshes of a model into colliders, or fit some')
    .argument('<models...>', 'an FBX, glTF, GLB or OBJ file, several, or a folder of them')
    .option(
      '--scale <x,y,z>',
      'baked in about the origin; one number scales evenly, and a negative one mirrors',
      parseScale,
    )
    .addOption(choiceFlag('--fit', 'fit this to each render mesh, in place of any collision meshes', FIT_CHOICES))
    .addOption(choiceFlag('--fallback', 'what a file with no collision mesh gets (default: hull)', FIT_CHOICES))
    .option('--strict', 'drop a mesh that is not what its prefix says, as Unreal does')
    .option('--check', 'exit with 1 if there is a warning')
    .addOption(fileFlag('--out', 'also write the colliders as .json, or with the model as .glb'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll colliders crate.fbx --scale 2,1,1', 'the colliders of the stretched model'],
        ['skyroll colliders cup.obj --fit decomposition --out cup.glb', 'give a concave model collision meshes'],
        ['skyroll colliders assets --check', 'fail a build on any warning'],
      ]),
    )
    .action((paths: string[], flags: CollidersFlags) => colliders(paths, flags, context));
}
