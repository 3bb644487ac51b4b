import * as v from 'valibot';
import { describeIssue } from '../../core/files/schema-issues.js';
import { InputError } from '../../core/input-error.js';

export const number = v.pipe(v.number(), v.finite());
export const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const index = v.optional(whole);
export const vector = v.tuple([number, number, number]);
export const quaternion = v.pipe(
  v.tuple([number, number, number, number]),
  v.check((parts) => parts.some((part) => part !== 0), 'must not be four zeros, which is no rotation'),
);

export function list<Item extends v.GenericSchema>(item: Item): v.OptionalSchema<v.ArraySchema<Item, undefined>, []> {
  return v.optional(v.array(item), []);
}

/** `field` is what a refusal calls the value, if that is not the whole file. */
export function parse<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  field?: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  if (field === undefined) throw new InputError(describeIssue(issue));
  throw new InputError(
    issue.path ? `${field}.${describeIssue(issue)}` : describeIssue(issue).replace('the file', field),
  );
}

/** Follows one of the file's references, which may lead nowhere. */
export function entry<Item>(items: readonly Item[], at: number, kind: string): Item {
  if (at < items.length) return items[at];
  throw new InputError(`the file refers to ${kind} ${at}, and has ${items.length}`);
}
