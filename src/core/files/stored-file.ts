/** The one reader of stored JSON files: tracks, levels, recordings and settings. */
import * as v from 'valibot';
import { InputError } from '../input-error.js';
import { jsonSizeFault } from './json-size.js';
import { describeIssue, show } from './schema-issues.js';

/** One kind of stored file. */
export interface StoredFormat<Content> {
  /** What the file's `format` field must hold. */
  readonly format: string;
  /** The newest version. Every version from 1 up to it goes to the schema, which may convert the older ones. */
  readonly version: number;
  /** Counted in UTF-8. */
  readonly maxBytes: number;
  /** Fields, at any depth, that hold a fixed lower-case word. Other letter case and spaces round it are forgiven. */
  readonly wordFields?: readonly string[];
  /** Of the whole file, `format` and `version` included. */
  readonly schema: v.GenericSchema<unknown, Content>;
}

const BYTE_ORDER_MARK = '\uFEFF';

/** Parses and checks a file's text. A refusal is an `InputError` that names the file, the field and the cause. */
export function readStoredFile<Content>(text: string, fileName: string, format: StoredFormat<Content>): Content {
  // A UTF-16 unit takes at least one byte, so the first test spares encoding a huge text.
  checkFileSize(text.length, fileName, format.maxBytes);
  checkFileSize(new TextEncoder().encode(text).length, fileName, format.maxBytes);
  const json = text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
  if (json.trim() === '') refuse(fileName, 'the file is empty');
  if (json.includes('\0')) refuse(fileName, 'the file is not UTF-8 text; save it as JSON in UTF-8');
  const fault = jsonSizeFault(json);
  if (fault) refuse(fileName, fault);
  const data = parse(json, fileName);
  tidyWords(data, ['format', ...(format.wordFields ?? [])]);
  return checkStoredData(data, fileName, format);
}

/** The checks of `readStoredFile`, for data that is already parsed. */
export function checkStoredData<Content>(data: unknown, fileName: string, format: StoredFormat<Content>): Content {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) {
    refuse(fileName, `the file must hold a JSON object, not ${show(data)}`);
  }
  if (!('format' in data)) refuse(fileName, `format is missing; it must be "${format.format}"`);
  if (data.format !== format.format) refuse(fileName, `format must be "${format.format}", not ${show(data.format)}`);
  if (!('version' in data)) refuse(fileName, `version is missing; the newest is ${format.version}`);
  const { version } = data;
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    refuse(fileName, `version must be a whole number from 1, not ${show(version)}`);
  }
  if (version > format.version) {
    refuse(fileName, `version ${version} needs a newer Skyroll; this one reads up to version ${format.version}`);
  }
  const result = v.safeParse(format.schema, data, { abortEarly: true });
  return result.success ? result.output : refuse(fileName, describeIssue(result.issues[0]));
}

/** For callers that know a file's size before they load it. */
export function checkFileSize(bytes: number, fileName: string, maxBytes: number): void {
  if (bytes > maxBytes) refuse(fileName, `the file is over the limit of ${maxBytes.toLocaleString('en-US')} bytes`);
}

/** In place. A reviver would do the same, and make parsing ten times as slow. */
function tidyWords(data: unknown, wordFields: readonly string[]): void {
  if (typeof data !== 'object' || data === null) return;
  if (Array.isArray(data)) return data.forEach((item) => tidyWords(item, wordFields));
  for (const [key, value] of Object.entries(data)) {
    if (typeof value === 'string' && wordFields.includes(key))
      Object.assign(data, { [key]: value.trim().toLowerCase() });
    else tidyWords(value, wordFields);
  }
}

function parse(json: string, fileName: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // Some engines give only an offset, which is no use to a person with a text editor.
    const cause = error.message.replace(/(?: in JSON)? at position (\d+).*$/, (_, offset: string) => {
      const lines = json.slice(0, Number(offset)).split(/\r\n|\r|\n/);
      return ` at line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
    });
    return refuse(fileName, `not valid JSON: ${cause.replaceAll(/[\s\p{Cc}]+/gu, ' ')}`);
  }
}

function refuse(fileName: string, cause: string): never {
  throw new InputError(`${fileName}: ${cause}`);
}
