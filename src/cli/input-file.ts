import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { decodeUnicode } from '../core/files/encoding.js';
import { checkFileSize } from '../core/files/stored-file.js';
import { InputError } from '../core/input-error.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'there is no permission to read this file',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'its links go round in a circle',
};

/** Unlike `existsSync`, this does not take a file in a closed folder for a missing one. */
export async function isMissing(path: string): Promise<boolean> {
  return stat(path).then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === 'ENOENT',
  );
}

/** A huge file is refused unread, and an endless pipe one byte past `maxBytes`. */
export async function readInputFile(path: string, maxBytes: number): Promise<Buffer> {
  if (path === '') throw new InputError('the name of the file to read is empty');
  const stats = await stat(path).catch(() => null);
  if (stats?.isFile()) checkFileSize(stats.size, path, maxBytes);
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of createReadStream(path, { end: maxBytes })) chunks.push(chunk as Buffer);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`${path}: ${CAUSES[code] ?? message}`, { cause: error });
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length === 0) throw new InputError(`${path}: the file is empty`);
  checkFileSize(bytes.length, path, maxBytes);
  return bytes;
}

export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  return decodeUnicode(await readInputFile(path, maxBytes));
}
