import { expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { ownerOf } from '../input/actions.js';
import { keysOf } from '../input/bound-keys.js';
import { resolveKeys } from '../input/keymap.js';
import { canBind, chordOf, keyLabel } from '../input/keys.js';
import { KeyBindings } from './key-bindings.js';
import { Settings } from './settings.js';

const action = (id, keys, when?) => ({ id, label: id, group: 'Test', keys, when });

function bindings(actions) {
  let text = null;
  const storage = { getItem: (key) => (key === 'skyroll.settings' ? text : null), setItem: (_, next) => (text = next) };
  return new KeyBindings('test', actions, new Settings(expect.unreachable, () => storage));
}

test('after any changes the key goes to the action that asked, no other has it, and a reset undoes all', () => {
  const pool = ['KeyA', 'KeyB', 'KeyC', 'KeyD', 'KeyE', 'Ctrl+KeyA'];
  const actions = [action('a', ['KeyA', 'KeyD']), action('b', ['KeyB']), action('c', ['KeyC'])];
  const [bound, random] = [bindings(actions), new Random(1)];
  const pick = (list) => list[Math.floor(random.next() * list.length)];
  for (let change = 0; change < 300; change++) {
    const [chosen, key] = [pick(actions), pick(pool)];
    bound.bind({ action: chosen, key: pick([...keysOf(chosen), null]) }, key, pick([true, false]));
    expect(actions.filter((each) => keysOf(each).includes(key))).toEqual([chosen]);
  }
  bound.reset();
  expect(actions.map(keysOf)).toEqual(actions.map(({ keys }) => keys));
});

test('a mode borrows a key, and gives it back', () => {
  let editing = true;
  const [reset, rotate] = [action('reset', ['KeyR']), action('rotate', ['KeyQ'], () => editing)];
  bindings([reset, rotate]).bind({ action: rotate, key: 'KeyQ' }, 'KeyR');
  expect(ownerOf('KeyR', [reset, rotate])).toBe(rotate);
  editing = false;
  expect(ownerOf('KeyR', [reset, rotate])).toBe(reset);
});

test('a chosen key beats a default that came later, and an action that is gone is ignored', () => {
  const keymap = resolveKeys([action('new', ['KeyN', 'KeyM']), action('old', ['KeyO'])], {
    old: ['KeyN'],
    gone: ['KeyM'],
  });
  expect(Object.fromEntries(keymap)).toEqual({ new: ['KeyM'], old: ['KeyN'] });
});

test('chords are named alike on every system, and only plain keys are labelled by the layout', () => {
  const chord = chordOf({ code: 'KeyZ', key: 'Z', metaKey: true, ctrlKey: false, shiftKey: true });
  expect(chord).toBe('Ctrl+Shift+KeyZ');
  expect([chord, 'KeyZ'].map((key) => keyLabel(key, new Map([['KeyZ', 'y']])))).toEqual(['Ctrl+Shift+Z', 'Y']);
  expect([chord, 'Tab', 'Ctrl+KeyW', 'CapsLock', ''].filter(canBind)).toEqual([chord]);
});

test.each([
  ['German', 'KeyY', 'z', 'Ctrl+KeyZ'],
  ['German', 'KeyZ', 'y', 'Ctrl+KeyY'],
  ['French', 'KeyW', 'z', 'Ctrl+KeyZ'],
  ['French', 'KeyQ', 'a', 'Ctrl+KeyA'],
  ['Dvorak', 'Semicolon', 's', 'Ctrl+KeyS'],
  ['Dvorak', 'KeyZ', ';', 'Ctrl+Unidentified'],
  ['Russian', 'KeyZ', 'я', 'Ctrl+KeyZ'],
])('on a %s keyboard, Ctrl with %s, which types %s, is %s; alone it keeps its place', (_, code, key, chord) => {
  const event = { code, key, metaKey: false, shiftKey: false };
  expect([true, false].map((ctrlKey) => chordOf({ ...event, ctrlKey }))).toEqual([chord, code]);
});
