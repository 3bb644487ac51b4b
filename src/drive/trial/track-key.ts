import type { TrackFile } from '../../track/track-file.js';

/** Fields, at any depth, that change nothing about a lap. */
const WORDING = new Set(['name', 'title', 'description', 'format', 'version']);

/** The park has gained props beside its route, and keeps the key under which people's best laps on it are stored. */
const RELEASED_KEYS = new Map([['7bc4d37edce1ee18', '5b3d63622eeae146']]);

/** 16 hexadecimal digits that an edit changes, and that a new name or the order of a file's fields does not. */
export function trackKey(file: TrackFile): string {
  const text = JSON.stringify(file, (key, value: unknown) => {
    if (WORDING.has(key)) return undefined;
    if (Array.isArray(value)) return value.length > 0 ? value : undefined;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
  });
  // FNV-1a, at 64 bits.
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < text.length; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(i))) * 0x100000001b3n);
  const key = hash.toString(16).padStart(16, '0');
  return RELEASED_KEYS.get(key) ?? key;
}
