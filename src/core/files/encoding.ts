import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** UTF-8, or the encoding that a byte order mark names, as a browser reads a page. */
export function decodeUnicode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
