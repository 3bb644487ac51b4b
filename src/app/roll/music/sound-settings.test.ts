import { expect, test } from 'vitest';
import { loadSoundSettings, saveSoundSettings } from './sound-settings.js';

function storageWith(text: string | null) {
  return () => ({ getItem: () => text, setItem: (_, value) => void (text = value) });
}

test('version 1 is read, and a change is kept', () => {
  const storage = storageWith('{"format":"skyroll-sound","version":1,"muted":true,"volume":0.25}');
  expect(loadSoundSettings(storage)).toEqual({ muted: true, volume: 0.25 });
  saveSoundSettings(storage, { muted: false, volume: 1 });
  expect(loadSoundSettings(storage)).toEqual({ muted: false, volume: 1 });
});

test.each([null, '{', '{"format":"skyroll-sound","version":1,"muted":true,"volume":90}'])(
  '%s gives the defaults',
  (text) => {
    expect(loadSoundSettings(storageWith(text))).toEqual({ muted: false, volume: 0.8 });
  },
);
