/** The help sheet, made from the table of actions. Each key in it is a button that changes the key. */
import { ownerOf } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { keysOf, labelOf } from '../input/bound-keys.js';
import { MAX_KEYS } from '../input/keymap.js';
import { keyCap } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, iconButton } from '../panels/dom.js';
import type { KeyBindings, Slot } from '../settings/key-bindings.js';
import { KeyPrompt } from '../settings/key-prompt.js';
import { listing, liveGroups } from './listing.js';

export interface Help extends Widget {
  toggle(): void;
  close(): void;
}

function helpTable(title: string, actions: readonly Action[], keys: (action: Action) => HTMLElement[]): HTMLElement {
  const rows = actions.map((action) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, action.label),
      element('td', {}, ...keys(action)),
      element('td', { class: 'pad' }, (action.pad ?? []).join(', ')),
    ),
  );
  const titles = [title, 'Key', actions.some(({ pad }) => pad?.length) ? 'Gamepad' : ''];
  const head = element('tr', {}, ...titles.map((text) => element('th', { scope: 'col' }, text)));
  return element('table', {}, element('thead', {}, head), element('tbody', {}, ...rows));
}

/** `settings` goes under the introduction, where a touch screen can reach it too. `toggled` hears it open and close. */
export function createHelp(
  about: string,
  bindings: KeyBindings,
  settings: readonly HTMLElement[],
  toggled: (open: boolean) => void,
): Help {
  const { actions } = bindings;
  const tables = element('div', { class: 'help-tables' });
  const prompt: KeyPrompt = new KeyPrompt(bindings, paint);

  function slotButton({ action, key }: Slot): HTMLElement {
    const root = button(key ? 'key-slot' : 'key-slot add', [keyCap(key ? labelOf(key) : '+')], () =>
      prompt.start({ action, key }),
    );
    root.ariaLabel = key ? `Change ${labelOf(key)}, for ${action.label}` : `Add a key for ${action.label}`;
    const owner = key ? ownerOf(key, actions) : action;
    root.title = owner === action ? root.ariaLabel : `In this mode it runs “${owner?.label}”`;
    root.classList.toggle('lent', owner !== action);
    root.classList.toggle('waiting', prompt.slot?.action === action && prompt.slot.key === key);
    return root;
  }

  function paint(focus: Slot | null = null): void {
    let focused: HTMLElement | undefined;
    const slots = (action: Action): HTMLElement[] => {
      const keys = [...keysOf(action), null].slice(0, MAX_KEYS);
      const buttons = keys.map((key) => slotButton({ action, key }));
      if (focus?.action === action) focused = buttons.at(keys.indexOf(focus.key));
      return buttons;
    };
    const groups = liveGroups(actions, ({ group }) => group);
    tables.replaceChildren(...groups.map(([title, members]) => helpTable(title, members, slots)));
    focused?.focus();
  }

  let open = false;
  function show(wanted: boolean): void {
    if (open === wanted) return;
    open = wanted;
    if (open) dialog.showModal();
    else dialog.close();
    if (!open) prompt.cancel();
    toggled(open);
  }

  const close = iconButton('close', 'Close help', () => show(false));
  const sheet = element(
    'div',
    {},
    element('header', {}, element('h2', {}, 'Controls and settings'), close),
    element('p', {}, about),
    ...settings,
    tables,
    prompt.root,
  );
  const dialog: HTMLDialogElement = element('dialog', { class: 'help', 'aria-label': 'Controls and settings' }, sheet);
  // The sheet fills the dialog, so a click on the dialog itself is a click on its backdrop.
  dialog.addEventListener('click', (event) => event.target === dialog && show(false));
  // `close` comes a task later, by when the next key may have been pressed.
  dialog.addEventListener('cancel', () => show(false));
  dialog.addEventListener('close', () => show(dialog.open));
  const listed = listing(tables, actions, paint);
  return {
    root: dialog,
    refresh: () => listed.refresh(),
    close: () => show(false),
    toggle: () => show(!open),
  };
}
