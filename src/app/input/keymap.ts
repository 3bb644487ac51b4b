/** Which keys each action has, from its defaults and a person's changes. Pure. */
import type { Action } from './action.js';
import { plainKey } from './keys.js';

/** The keys of each action that a person has changed in one scene, by its id. */
export type KeyChanges = Readonly<Record<string, readonly string[]>>;
/** The keys of every action, by its id. */
export type Keymap = ReadonlyMap<string, readonly string[]>;

/** As many as fit in a row of the help. */
export const MAX_KEYS = 3;

export function actionId(action: Action): string {
  return action.id ?? `${action.group}: ${action.label}`;
}

export function defaultKeys(action: Action): string[] {
  return [...new Set(action.keys.map(plainKey))];
}

/** A chosen key is taken from an action that has it only by default, as one added since the choice may. */
export function resolveKeys(actions: readonly Action[], changes: KeyChanges): Keymap {
  const chosen = new Map(Object.entries(changes));
  const isChosen = (action: Action): number => Number(chosen.has(actionId(action)));
  const taken = new Set<string>();
  const keymap = new Map<string, string[]>();
  for (const action of actions.toSorted((a, b) => isChosen(b) - isChosen(a))) {
    const wanted = [...new Set(chosen.get(actionId(action))?.map(plainKey) ?? defaultKeys(action))];
    keymap.set(actionId(action), action.when ? wanted : wanted.filter((key) => !taken.has(key)));
    if (!action.when) for (const key of wanted) taken.add(key);
  }
  return keymap;
}

/** `keys` with `key` in the place of `old`. No `old` adds a key, and no `key` removes one. */
export function replaceKey(keys: readonly string[], old: string | null, key: string | null): string[] {
  const changed = old !== null && keys.includes(old) ? keys.map((each) => (each === old ? key : each)) : [...keys, key];
  return [...new Set(changed.filter((each) => each !== null))].slice(-MAX_KEYS);
}

/** An action that is back on its defaults is left out, so that it follows them if they change. */
export function withKeys(changes: KeyChanges, action: Action, keys: readonly string[]): KeyChanges {
  const others = Object.entries(changes).filter(([id]) => id !== actionId(action));
  const isDefault = keys.join() === defaultKeys(action).join();
  return Object.fromEntries(isDefault ? others : [...others, [actionId(action), keys]]);
}
