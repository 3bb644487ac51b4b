/** A scene lists its actions in one table. The keys, the gamepad, the touch controls and the help all come from it. */
import type { Action } from './action.js';
import { keysOf } from './bound-keys.js';
import { actionId } from './keymap.js';

export type { Action } from './action.js';
export { keyName } from './bound-keys.js';

/** Makes a table of commands into actions. Each is stored under its name in the table. */
export function bindActions<Name extends string>(
  table: Readonly<Record<Name, Action>>,
  runs: Readonly<Record<Name, () => void>>,
): Readonly<Record<Name, Action>> {
  const bound: Record<Name, Action> = { ...table };
  for (const name in table) bound[name] = { id: name, ...table[name], run: runs[name] };
  return bound;
}

export function isLive(action: Action): boolean {
  return !action.suspended?.() && (action.when?.() ?? true);
}

/** Which of the actions that want one key or button gets it now. */
export function firstClaim(wanting: readonly Action[]): Action | undefined {
  const live = wanting.filter(isLive);
  return live.find(({ when }) => when) ?? live.at(0);
}

export function ownerOf(key: string, actions: readonly Action[]): Action | undefined {
  return firstClaim(actions.filter((action) => keysOf(action).includes(key)));
}

/** Throws if two actions have one id, or if two that are always live want one key or button. */
export function checkDistinct(actions: readonly Action[]): void {
  const twice = actions.map(actionId).find((id, index, ids) => ids.indexOf(id) !== index);
  if (twice !== undefined) throw new Error(`Two actions have the id “${twice}”.`);
  const owners = new Map<string, Action>();
  for (const action of actions.filter(({ when }) => !when)) {
    for (const input of [...action.keys, ...(action.pad ?? [])]) {
      const owner = owners.get(input);
      if (owner) throw new Error(`“${owner.label}” and “${action.label}” both use ${input}.`);
      owners.set(input, action);
    }
  }
}
