/** The limits on JSON that its length does not settle. They are checked on the text, before any of it is parsed. */

/** Levels of brackets. Far more than any format needs, and far less than would overflow a recursive check. */
const MAX_NESTING = 32;
/** Items of lists and fields of objects, in all. Three bytes of `{},` parse to twenty times that in memory. */
const MAX_VALUES = 5_000_000;

/** The limit that `json` is over, in words, or null. */
export function jsonSizeFault(json: string): string | null {
  let [depth, values, quoted] = [0, 0, false];
  for (let i = 0; i < json.length; i++) {
    const character = json[i];
    if (character === '"') quoted = !quoted;
    else if (quoted) i += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{' || character === ',') {
      if (character !== ',' && ++depth > MAX_NESTING) return `brackets nest more than ${MAX_NESTING} deep`;
      if (++values > MAX_VALUES) return `the file is over the limit of ${MAX_VALUES.toLocaleString('en-US')} values`;
    }
  }
  return null;
}
