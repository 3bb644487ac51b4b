/** Hands a file made in the page to the browser's downloads. */

/** In milliseconds. Some browsers read the address only after their save dialog has closed. */
const KEEP_ADDRESS = 60_000;
/** Characters before the extension. At four bytes each they still fit a file system's 255. */
const MAX_NAME_LENGTH = 60;

/** A name may come from a person's file, so only letters, digits, `_`, `-` and inner dots are kept. */
export function safeFileName(name: string): string {
  const plain = name.replaceAll(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-');
  const extension = /\.\w{1,8}$/.exec(plain)?.[0] ?? '';
  const stem = plain.slice(0, plain.length - extension.length).replace(/^[.-]+/, '');
  return (Array.from(stem).slice(0, MAX_NAME_LENGTH).join('') || 'skyroll') + extension;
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
