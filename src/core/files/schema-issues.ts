/** Puts a schema's complaint into a sentence that starts with the field. */
import type { BaseIssue } from 'valibot';

/** Characters of a bad value that a message repeats. */
const MAX_SHOWN = 40;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: 'a number',
  finite: 'a finite number',
  integer: 'a whole number',
  safe_integer: 'a whole number below 2^53',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  strict_tuple: 'a list',
};

/** A `check` supplies its own message, worded to follow the field's name: "must not cross itself". */
export function describeIssue(issue: BaseIssue<unknown>): string {
  const field = (issue.path ?? [])
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${show(String(key)).replaceAll('"', '')}`))
    .join('')
    .replace(/^\./, '');
  return `${field || 'the file'} ${cause(issue)}`;
}

/** A value as a message quotes it: short, and on one line. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > MAX_SHOWN ? `${value.slice(0, MAX_SHOWN)}…` : value);
}

function cause({ type, input, expected, received, requirement, message }: BaseIssue<unknown>): string {
  if (type.includes('check') || type === 'raw_transform' || type === 'custom' || type === 'regex') return message;
  if (expected === 'never') return type === 'strict_tuple' ? 'is one item too many' : 'is not a known field';
  if (input === undefined) return 'is missing';
  const found = `, not ${show(input)}`;
  if (expected === 'Object') return `must be an object${found}`;
  const unit = typeof input === 'string' ? 'characters' : 'items';
  switch (type) {
    case 'min_value':
      return `must be at least ${show(requirement)}${found}`;
    case 'gt_value':
      return `must be more than ${show(requirement)}${found}`;
    case 'max_value':
      return `must be at most ${show(requirement)}${found}`;
    case 'min_length':
      return requirement === 1
        ? 'must not be empty'
        : `must have at least ${show(requirement)} ${unit}, not ${received}`;
    case 'max_length':
      return `must have at most ${show(requirement)} ${unit}, not ${received}`;
    case 'length':
      return `must have ${show(requirement)} ${unit}, not ${received}`;
    default: {
      const wanted = TYPE_NAMES[type] ?? expected?.replace(/^\((.*)\)$/, 'one of $1').replaceAll(' | ', ', ');
      return wanted === undefined ? `is not valid: ${message}` : `must be ${wanted}${found}`;
    }
  }
}
