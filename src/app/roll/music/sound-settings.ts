/** Volume and mute, kept in the browser's storage. They take a moment to set again, so a failure is not reported. */
import * as v from 'valibot';
import { readStoredFile } from '../../../files/stored-file.js';

const KEY = 'skyroll.sound';
const SCHEMA = v.object({ muted: v.boolean(), volume: v.pipe(v.number(), v.minValue(0), v.maxValue(1)) });
const FORMAT = { format: 'skyroll-sound', version: 1, maxBytes: 1000, schema: SCHEMA };

type SoundSettings = v.InferOutput<typeof SCHEMA>;
/** A function, because merely asking a browser for its storage can throw. */
type Store = () => Pick<Storage, 'getItem' | 'setItem'>;

export function loadSoundSettings(storage: Store): SoundSettings {
  try {
    return readStoredFile(storage().getItem(KEY) ?? '', KEY, FORMAT);
  } catch {
    return { muted: false, volume: 0.8 };
  }
}

export function saveSoundSettings(storage: Store, settings: SoundSettings): void {
  try {
    storage().setItem(KEY, JSON.stringify({ format: FORMAT.format, version: FORMAT.version, ...settings }));
  } catch {
    // They then last until the page closes.
  }
}
