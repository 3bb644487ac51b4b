/** Input that was refused. Its message names the culprit and the cause, and is fit to show to a person as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
