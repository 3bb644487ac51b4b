/** The help sheet and the reminder on screen, both made from the table of actions. */
import { keyLabels } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { keyCap } from '../panels/action-buttons.js';
import { element, iconButton } from '../panels/dom.js';

function groupBy(actions: readonly Action[], key: (action: Action) => string | undefined): [string, Action[]][] {
  const groups = new Map<string, Action[]>();
  for (const action of actions) {
    const name = key(action);
    if (name !== undefined) groups.set(name, [...(groups.get(name) ?? []), action]);
  }
  return [...groups];
}

function helpTable(title: string, actions: readonly Action[]): HTMLElement {
  const rows = actions.map((action) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, action.label),
      element('td', {}, ...keyLabels(action).map(keyCap)),
      element('td', { class: 'pad' }, (action.pad ?? []).join(', ')),
    ),
  );
  const head = element('tr', {}, ...[title, 'Key', 'Gamepad'].map((text) => element('th', { scope: 'col' }, text)));
  return element('table', {}, element('thead', {}, head), element('tbody', {}, ...rows));
}

/** `settings` goes under the introduction, where a touch screen can reach it too. */
export function createHelp(about: string, actions: readonly Action[], settings: HTMLElement): HTMLDialogElement {
  const close = iconButton('close', 'Close help', () => dialog.close());
  const tables = groupBy(actions, (action) => action.group).map(([title, members]) => helpTable(title, members));
  const sheet = element(
    'div',
    {},
    element('header', {}, element('h2', {}, 'Controls'), close),
    element('p', {}, about),
    element('p', {}, settings),
    element('div', { class: 'help-tables' }, ...tables),
  );
  const dialog: HTMLDialogElement = element('dialog', { class: 'help', 'aria-label': 'Controls' }, sheet);
  // The sheet fills the dialog, so a click on the dialog itself is a click on its backdrop.
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  return dialog;
}

export function createHints(actions: readonly Action[]): HTMLElement {
  const lines = groupBy(actions, (action) => action.hint).flatMap(([hint, members]) => {
    // First keys together, then second keys: "← → A D" reads better than "← A → D".
    const labels = members.map(keyLabels);
    const caps = [0, 1].flatMap((rank) => labels.flatMap((keys) => keys.slice(rank, rank + 1)));
    return [element('dt', {}, ...caps.map(keyCap)), element('dd', {}, hint)];
  });
  return element('dl', { class: 'hints', 'aria-label': 'Main controls' }, ...lines);
}
