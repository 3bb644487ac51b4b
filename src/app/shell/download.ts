/** Hands a file made in the page to the browser's downloads. */

/** In milliseconds. Some browsers read the address only after their save dialog has closed. */
const KEEP_ADDRESS = 60_000;
const MAX_NAME_LENGTH = 100;

/** A name may come from a person's file, so only letters, digits, `_`, `-` and inner dots are kept. */
function safeFileName(name: string): string {
  const plain = name.replaceAll(/[^\p{L}\p{N}_.-]+/gu, '-').slice(-MAX_NAME_LENGTH);
  return plain.replace(/^[.-]+/, '') || 'skyroll';
}

/** `type` is a media type, such as `application/json`. Returns the name that the file was offered under. */
export function download(name: string, content: BlobPart, type: string): string {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = safeFileName(name);
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS);
  return link.download;
}
