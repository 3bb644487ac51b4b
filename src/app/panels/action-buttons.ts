/** Buttons that run an action, show its key, and reflect the state that it changes. */
import type { Action } from '../input/actions.js';
import { followKeys, keyLabels } from '../input/bound-keys.js';
import { button, element, iconButton, setAttribute, setText } from './dom.js';
import type { IconName } from './dom.js';

/** A piece of DOM that reads its state afresh when told to. */
export interface Widget {
  readonly root: HTMLElement;
  refresh(): void;
}

export function keyCap(label: string): HTMLElement {
  return element('kbd', {}, label);
}

/** Gives `root` the action's tooltip and shortcut. */
export function describe(root: HTMLElement, action: Action): void {
  followKeys(root, () => {
    const key = keyLabels(action).at(0);
    root.title = key ? `${action.label} (${key})` : action.label;
    root.ariaKeyShortcuts = key?.replace('Ctrl', 'Control') ?? null;
  });
}

/** The action's first key, for the eye only: `describe` tells a screen reader. */
export function shortcutCap(action: Action): HTMLElement {
  const cap = element('kbd', { 'aria-hidden': 'true' });
  return followKeys(cap, () => (cap.textContent = keyLabels(action).at(0) ?? ''));
}

function widget(root: HTMLElement, action: Action, isOn?: () => boolean): Widget {
  describe(root, action);
  return { root, refresh: () => isOn && setAttribute(root, 'aria-pressed', String(isOn())) };
}

export function toolButton(action: Action, name: IconName, isOn?: () => boolean): Widget {
  const root = iconButton(name, action.label, () => action.run?.());
  return widget(root, action, isOn);
}

/** For an action that has no state to show. */
export function actionChip(action: Action, text: string): Widget {
  const root = button('chip', [shortcutCap(action), text], () => action.run?.());
  return widget(root, action);
}

export function toggleChip(action: Action, text: string, isOn: () => boolean): Widget {
  const root = button('chip', [shortcutCap(action), text], () => action.run?.());
  return widget(root, action, isOn);
}

/** For an action that cycles through values: it shows the present one. */
export function valueChip(action: Action, text: string, value: () => string): Widget {
  const shown = element('b');
  const root = button('chip', [shortcutCap(action), element('span', { class: 'prefix' }, `${text} `), shown], () =>
    action.run?.(),
  );
  describe(root, action);
  return { root, refresh: () => setText(shown, value()) };
}

export function group(className: string, label: string, widgets: readonly Widget[]): Widget {
  const root = element('div', { class: className, role: 'group', 'aria-label': label });
  root.append(...widgets.map((each) => each.root));
  return { root, refresh: () => widgets.forEach((each) => each.refresh()) };
}
