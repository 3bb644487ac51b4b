/** Finds the models that `skyroll colliders` was given, and the files that they name. */
import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { MAX_MODEL_BYTES, MODEL_EXTENSIONS } from '../models/read-model.js';
import { InputError } from '../core/input-error.js';
import { readInputFile } from './input-file.js';

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

/** A model to read, or a folder that gave none and why. */
export interface Found {
  readonly file: string;
  readonly error?: string;
}

/** Hidden names are passed over, such as the `._Crate.fbx` that macOS leaves. Links to folders are not followed. */
async function search(folder: string): Promise<Found[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => null);
  if (!entries) return [{ file: folder, error: `${folder}: this folder cannot be read` }];
  const found: Found[] = [];
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.')) continue;
    const file = join(folder, entry.name);
    const isModel = MODEL_EXTENSIONS.includes(extname(file).toLowerCase());
    if (entry.isDirectory()) found.push(...(await search(file)));
    else if (isModel && (entry.isFile() || entry.isSymbolicLink())) found.push({ file });
  }
  return found;
}

/** Files stand for themselves, and a folder for the models in it at any depth. Each comes once. */
export async function findModels(paths: readonly string[]): Promise<Found[]> {
  const found = new Map<string, Found>();
  for (const file of paths) {
    const inside = (await isFolder(file)) ? await search(file) : [{ file }];
    if (inside.length === 0) inside.push({ file, error: `${file}: no ${MODEL_EXTENSIONS.join(', ')} file is here` });
    for (const each of inside) found.set(resolve(each.file), each);
  }
  return [...found.values()];
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A model may come from anyone, so it reaches only its own folder and those within, whatever links are there. */
export async function readSideFile(model: string, name: string): Promise<Uint8Array | undefined> {
  const folder = await realpath(dirname(model));
  const path = resolve(folder, name);
  const target = isWithin(folder, path) ? await realpath(path).catch(() => null) : path;
  if (target === null) return undefined;
  if (!isWithin(folder, target)) throw new InputError("it is outside the model's folder");
  return (await stat(target)).isFile() ? readInputFile(target, MAX_MODEL_BYTES) : undefined;
}
