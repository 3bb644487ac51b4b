/** Every file that the command writes goes through here. */
import { fstatSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { access, constants, readlink, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../core/input-error.js';
import { checkOutputKind, kindOf } from './output-kind.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such folder',
  ENOTDIR: 'there is no such folder',
  EACCES: 'there is no permission to write here',
  EPERM: 'there is no permission to write here',
  EROFS: 'there is no permission to write here',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'its links go round in a circle',
};
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Standard output and standard error. */
const STREAM_DESCRIPTORS = [1, 2];

function refusal(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`${path}: ${CAUSES[code] ?? message}`, { cause: error });
}

/** Follows links, even to a file that is not there yet, so that the file is replaced and not the link. */
async function locate(path: string): Promise<{ target: string; existing: Stats | null }> {
  const existing = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return null;
    throw error;
  });
  if (existing ? !existing.isFile() : /[/\\]$/.test(path)) {
    throw new InputError(`${path}: this is a folder or a device, not a file`);
  }
  if (existing) return { target: await realpath(path), existing };
  const link = await readlink(path).catch(() => null);
  return link === null ? { target: path, existing } : locate(resolve(await realpath(dirname(path)), link));
}

/** As `/dev/stdout` does under `>> log`. Replacing such a file would lose what it held, and all that is printed after. */
function takesPrintedText({ dev, ino }: Stats): boolean {
  return STREAM_DESCRIPTORS.map((descriptor) => fstatSync(descriptor)).some(
    (stream) => stream.isFile() && stream.dev === dev && stream.ino === ino,
  );
}

/** Holds Ctrl+C back until `work` has cleared up after itself, and then lets it end the process. */
async function withoutInterruption(work: () => Promise<void>): Promise<void> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (held = signal);
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    await work();
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  }
}

/**
 * Refuses a place that cannot be written to, so that a command can say so before its work and not after.
 * `source` is a file that the command reads, which must not be lost. `kind` is the `format` to be written, which a
 * command whose work is long should give.
 */
export async function checkOutputFile(path: string, source?: string, kind?: string): Promise<void> {
  try {
    const { target, existing } = await locate(path);
    if (source !== undefined && target === (await realpath(source).catch(() => null))) {
      throw new InputError(`${path}: this would overwrite the input itself`);
    }
    if (existing && takesPrintedText(existing)) {
      throw new InputError(`${path}: the command's own output goes to this file; choose another`);
    }
    if (kind !== undefined) await checkOutputKind(path, kind);
    // A rename would replace a read-only file without complaint.
    if (existing) await access(target, constants.W_OK);
    // Only trying tells: permissions say nothing of a full disk, or of a folder on Windows.
    await withoutInterruption(async () => {
      const trial = `${target}.${process.pid}.tmp`;
      await writeFile(trial, '', { flag: 'wx' });
      await rm(trial);
    });
  } catch (error) {
    throw refusal(path, error);
  }
}

/**
 * Writes beside `path` and then renames, so that a failure leaves what was there before, and never half a file. It
 * replaces only a file of the same kind as `content`.
 */
export async function writeOutputFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    const { target } = await locate(path);
    await checkOutputKind(path, kindOf(Buffer.from(content)));
    // The library writes once and ignores the count, so on a full disk it would put half a file in place.
    const tmpfileCreated = (temporary: string): Promise<void> => writeFile(temporary, content);
    // oxlint-disable-next-line typescript/no-misused-promises -- It awaits the hook, though its types do not say so.
    await withoutInterruption(() => writeFileAtomic(target, '', { tmpfileCreated }));
  } catch (error) {
    throw refusal(path, error);
  }
}
