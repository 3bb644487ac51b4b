/** FNV-1a, twice over, as 16 hexadecimal digits. */
export function fingerprint(bytes: Uint8Array): string {
  const hashes = [0x811c9dc5, 0x01000193].map((hash) => {
    for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
    return (hash >>> 0).toString(16).padStart(8, '0');
  });
  return hashes.join('');
}
