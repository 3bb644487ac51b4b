import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, readSettings } from './settings-file.js';
import { Settings, SETTINGS_KEY } from './settings.js';

/** Frozen: browsers hold files like these. */
const VERSION_1 =
  '{"keys":{"drive":{"camera":["KeyB","Ctrl+Shift+KeyK"],"boost":[]}},"muted":true,"volume":0.5,"quality":"low","camera":"orbit","runnerCamera":"high","upTracking":false,"rays":true,"tuning":{"topSpeed":80},"format":"skyroll-settings","version":1}';

const file = (fields) => JSON.stringify({ format: 'skyroll-settings', version: 1, ...fields });

function browser(items = {}) {
  const warnings = [];
  const storage = { getItem: (key) => items[key] ?? null, setItem: (key, text) => void (items[key] = text) };
  const open = () =>
    new Settings(
      (text) => warnings.push(text),
      () => storage,
    );
  return { items, warnings, open };
}

test('version 1 is read in full, also with a BOM and CRLF', () => {
  const { format: _format, version: _version, ...fields } = JSON.parse(VERSION_1);
  expect(readSettings(VERSION_1)).toEqual(fields);
  expect(readSettings(`\uFEFF${VERSION_1.replaceAll(',"', ',\r\n"').replace('orbit', 'Orbit')}\r\n`)).toEqual(fields);
});

test.each([
  [file({ volume: 2 }), 'volume must be at most 1'],
  [file({ keys: { drive: { camera: ['Tab'] } } }), 'keys.drive.camera[0] must be a key'],
  [file({ tuning: { topSpeed: -1 } }), 'topSpeed'],
  [file({ tuning: { wings: 2 } }), 'wings'],
  [file({ version: 2 }), 'needs a newer Skyroll'],
  [file({ padding: ' '.repeat(100_000) }), 'over the limit'],
  ['{', 'not valid JSON'],
])('a bad file gives a notice and the defaults, and is kept (%#)', (text, cause) => {
  const { items, warnings, open } = browser({ [SETTINGS_KEY]: text });
  const settings = open();
  expect(settings.values).toEqual(DEFAULT_SETTINGS);
  expect(items).toEqual({ [SETTINGS_KEY]: text });
  settings.change({ rays: true });
  expect(warnings).toEqual([expect.stringContaining(cause)]);
  expect(items[`${SETTINGS_KEY}.unreadable`]).toBe(text);
  expect(open().values.rays).toBe(true);
});

test('two tabs keep each other’s changes, and a watcher hears only of its own field', () => {
  const { open } = browser();
  const [first, second, heard] = [open(), open(), []];
  first.watch('camera', (mode) => heard.push(mode));
  first.change({ volume: 0.1 });
  second.change({ camera: 'orbit' });
  first.reload();
  expect(first.values).toMatchObject({ volume: 0.1, camera: 'orbit' });
  expect(heard).toEqual(['chase', 'orbit']);
});

test('with storage blocked there is a notice, and changes last for the page', () => {
  const warnings = new Set();
  const settings = new Settings(
    (text) => warnings.add(text),
    () => {
      throw new Error('denied');
    },
  );
  expect(warnings.size).toBe(1);
  settings.change({ muted: true });
  settings.change({ rays: true });
  expect(settings.values).toMatchObject({ muted: true, rays: true });
  expect([...warnings]).toEqual([expect.stringContaining('blocked')]);
});
