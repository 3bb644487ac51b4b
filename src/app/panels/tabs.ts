/** Pages of which one shows at a time, with a row of buttons to choose it. */
import { group } from './action-buttons.js';
import type { Widget } from './action-buttons.js';
import { onlyIf, titleOf, toggle } from './fields.js';

export interface Tabs<Name extends string> {
  /** The caller gives this and the pages their places. */
  readonly bar: HTMLElement;
  readonly pages: readonly HTMLElement[];
  buttonOf(name: Name): HTMLElement;
  /** Only the page that shows is brought up to date. */
  refresh(): void;
}

export function createTabs<Name extends string>(
  pages: Readonly<Record<Name, Widget>>,
  current: () => Name,
  select: (name: Name) => void,
): Tabs<Name> {
  const names = Object.keys(pages) as Name[];
  const buttons = names.map((name) =>
    toggle(
      titleOf(name),
      () => name === current(),
      () => select(name),
    ),
  );
  const bar = group('choices', 'Pages', buttons);
  const shown = names.map((name) => onlyIf(() => name === current(), pages[name]));
  return {
    bar: bar.root,
    pages: shown.map(({ root }) => root),
    buttonOf: (name) => buttons[names.indexOf(name)].root,
    refresh: () => [bar, ...shown].forEach((widget) => widget.refresh()),
  };
}
