/** Input that was refused. Its message names the culprit and the cause, and is fit to show to a person as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** For a `catch` to throw: a refusal with the name of its file put first, or any other error as it is. */
export function inFile(fileName: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${fileName}: ${error.message}`, { cause: error }) : error;
}
