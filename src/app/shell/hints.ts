/** The reminder of the main keys that stays on screen. */
import { ownerOf } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { keysOf, labelOf } from '../input/bound-keys.js';
import { keyCap } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import { listing, liveGroups } from './listing.js';

export function createHints(actions: readonly Action[]): Widget {
  const root = element('dl', { class: 'hints', 'aria-label': 'Main controls' });
  const line = ([hint, members]: [string, Action[]]): HTMLElement[] => {
    const owned = members.map((action) => keysOf(action).filter((key) => ownerOf(key, actions) === action));
    // First keys together, then second keys: "← → A D" reads better than "← A → D".
    const caps = [0, 1].flatMap((rank) => owned.flatMap((keys) => keys.slice(rank, rank + 1).map(labelOf)));
    return caps.length === 0 ? [] : [element('dt', {}, ...caps.map(keyCap)), element('dd', {}, hint)];
  };
  return listing(root, actions, () => root.replaceChildren(...liveGroups(actions, ({ hint }) => hint).flatMap(line)));
}
