/** What the help and the hints share: both list the live actions in groups. */
import { isLive } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { followKeys } from '../input/bound-keys.js';
import type { Widget } from '../panels/action-buttons.js';

/** The live actions under each name that `nameOf` gives. */
export function liveGroups(
  actions: readonly Action[],
  nameOf: (action: Action) => string | undefined,
): [string, Action[]][] {
  const groups = new Map<string, Action[]>();
  for (const action of actions.filter(isLive)) {
    const name = nameOf(action);
    if (name !== undefined) groups.set(name, [...(groups.get(name) ?? []), action]);
  }
  return [...groups];
}

/** Calls `paint` now, when a key changes, and on a refresh that finds the scene in another mode. */
export function listing(root: HTMLElement, actions: readonly Action[], paint: () => void): Widget {
  const modal = actions.filter(({ when }) => when);
  const mode = (): string => modal.map(isLive).join();
  let painted = '';
  const repaint = (): void => {
    painted = mode();
    paint();
  };
  return { root: followKeys(root, repaint), refresh: () => painted !== mode() && repaint() };
}
