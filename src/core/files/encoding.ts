/** Text from bytes, as people's editors save it. */

/** The encoding that a byte order mark names, if the bytes open with one. */
export function markedEncoding([a, b, c]: Uint8Array): string | undefined {
  if (a === 0xff && b === 0xfe) return 'utf-16le';
  if (a === 0xfe && b === 0xff) return 'utf-16be';
  return a === 0xef && b === 0xbb && c === 0xbf ? 'utf-8' : undefined;
}

/** UTF-8, or the UTF-16 that Notepad and PowerShell write, which opens with a byte order mark. */
export function decodeUnicode(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes) ?? 'utf-8').decode(bytes);
}
