/** Sorts files that came together into the model and its side files. */
import { MODEL_EXTENSIONS } from '../../models/read-model.js';

/** For the file picker. Images and materials play no part in collision, so only a glTF's buffers are asked for. */
export const ACCEPTED_FILES = [...MODEL_EXTENSIONS, '.bin'].join();

export function isModelFile({ name }: File): boolean {
  return MODEL_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

/** With no name that looks like a model's, the first file, so that the reader can say what is wrong with it. */
export function chooseModelFile(files: readonly File[]): File {
  return files.find(isModelFile) ?? files[0];
}

/** Dropped files have no folders, so only the last part of `path` counts. Letter case counts only to break a tie. */
export function findSideFile(files: readonly File[], path: string): File | undefined {
  const wanted = path.replace(/^.*[\\/]/, '').normalize();
  return (
    files.find(({ name }) => name.normalize() === wanted) ??
    files.find(({ name }) => name.normalize().toLowerCase() === wanted.toLowerCase())
  );
}
