import { access, constants, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../physics/input-error.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such folder',
  ENOTDIR: 'there is no such folder',
  EACCES: 'there is no permission to write here',
  EROFS: 'there is no permission to write here',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

function refusal(path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`${path}: ${CAUSES[code] ?? message}`, { cause: error });
}

/** Refuses a place that cannot be written to, so that a command can say so before its work and not after. */
export async function checkOutputFile(path: string): Promise<void> {
  if (path === '') throw new InputError('the name of the file to write is empty');
  const existing = await stat(path).catch(() => null);
  if (existing ? !existing.isFile() : /[/\\]$/.test(path)) {
    throw new InputError(`${path}: this is a folder or a device, not a file`);
  }
  await access(join(dirname(path), '/'), constants.W_OK).catch((error: unknown) => {
    throw refusal(path, error);
  });
}

/** Writes beside `path` and then renames, so that a failure leaves what was there before, and never half a file. */
export async function writeOutputFile(path: string, content: string | Uint8Array): Promise<void> {
  const draft = join(dirname(path), `.skyroll-${process.pid}.tmp`);
  try {
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw refusal(path, error);
  }
}
