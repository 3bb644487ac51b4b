import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { Drawer } from '../panels/drawer.js';
import { onlyIf, toggle } from '../panels/fields.js';
import type { Editor } from './editor.js';

const TABS = ['Units', 'Tool', 'Map'] as const;
export type Tab = (typeof TABS)[number];

/** The drawer, with a page for each tab. */
export class CrowdPanel {
  readonly drawer = new Drawer('Crowd');
  tab: Tab = 'Map';
  private widgets: readonly Widget[] = [];
  private hadSelection = false;

  setPages(pages: Readonly<Record<Tab, Widget>>): void {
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

  /** A new selection turns to the page that shows it. */
  refresh({ selection, settings }: Editor): void {
    const hasSelection = selection.units.length > 0;
    if (hasSelection && !this.hadSelection && settings.tool === 'select') this.tab = 'Units';
    this.hadSelection = hasSelection;
    if (this.drawer.open) for (const widget of this.widgets) widget.refresh();
  }
}
