import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { Drawer } from '../panels/drawer.js';
import { onlyIf, toggle } from './fields.js';

const TABS = ['Units', 'Tool', 'Map'] as const;
export type Tab = (typeof TABS)[number];

/** The drawer, with a page for each tab. */
export class CrowdPanel {
  readonly drawer = new Drawer('Crowd');
  tab: Tab = 'Units';
  private readonly widgets: readonly Widget[];

  constructor(pages: Readonly<Record<Tab, Widget>>) {
    const tabs = TABS.map((tab) =>
      toggle(
        tab,
        () => tab === this.tab,
        () => (this.tab = tab),
      ),
    );
    const row = group('choices', 'Pages', tabs);
    const shown = TABS.map((tab) => onlyIf(() => tab === this.tab, pages[tab]));
    this.drawer.root.querySelector('h2')?.replaceWith(row.root);
    this.drawer.body.append(...shown.map(({ root }) => root));
    this.widgets = [row, ...shown];
  }

  refresh(): void {
    if (this.drawer.open) for (const widget of this.widgets) widget.refresh();
  }
}
