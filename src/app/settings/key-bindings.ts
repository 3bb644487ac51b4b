/** One scene's keys: it keeps the page's keymap in step with the settings, and changes them. */
import { isLive } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { keyLabels, keysOf, useKeymap } from '../input/bound-keys.js';
import { replaceKey, resolveKeys, withKeys } from '../input/keymap.js';
import type { KeyChanges } from '../input/keymap.js';
import type { Settings } from './settings.js';

/** A place in an action's list of keys: that of `key`, or with `null` a new one. */
export interface Slot {
  readonly action: Action;
  readonly key: string | null;
}

/** A mode's action only borrows a key: one that is always live keeps it for outside that mode. */
export function borrows(action: Action, rival: Action): boolean {
  return action.when !== undefined && rival.when === undefined;
}

export class KeyBindings {
  constructor(
    private readonly scene: string,
    readonly actions: readonly Action[],
    private readonly settings: Settings,
  ) {
    settings.watch('keys', (keys) => useKeymap(resolveKeys(actions, keys[scene] ?? {})));
  }

  describe(action: Action): string {
    return keyLabels(action).join(' or ') || 'no key';
  }

  /** The other live actions that have `key`. There are two where a mode has borrowed it. */
  rivalsFor(action: Action, key: string): Action[] {
    return this.actions.filter((other) => other !== action && isLive(other) && keysOf(other).includes(key));
  }

  /** An action of another mode that takes `key` from `action` while that mode lasts. */
  modalRivalFor(action: Action, key: string): Action | undefined {
    return action.when ? undefined : this.actions.find((other) => !isLive(other) && keysOf(other).includes(key));
  }

  /** Puts `key` in the slot, or with `null` empties it. Its rivals lose the key, and with `swap` get the slot's. */
  bind({ action, key: old }: Slot, key: string | null, swap = false): void {
    const rivals = key === null ? [] : this.rivalsFor(action, key).filter((rival) => swap || !borrows(action, rival));
    this.store((changes) =>
      rivals.reduce(
        (all, rival) => withKeys(all, rival, replaceKey(keysOf(rival), key, swap ? old : null)),
        withKeys(changes, action, replaceKey(keysOf(action), old, key)),
      ),
    );
  }

  /** Returns what undoes it. */
  reset(): () => void {
    const before = this.settings.values.keys[this.scene] ?? {};
    this.store(() => ({}));
    return () => this.store(() => before);
  }

  private store(change: (changes: KeyChanges) => KeyChanges): void {
    this.settings.change(({ keys }) => ({ keys: { ...keys, [this.scene]: change(keys[this.scene] ?? {}) } }));
  }
}
