import type { Widget } from '../panels/action-buttons.js';
import { Drawer } from '../panels/drawer.js';
import { createTabs } from '../panels/tabs.js';
import type { Tabs } from '../panels/tabs.js';
import type { Editor } from './editor.js';

export type Tab = 'Units' | 'Tool' | 'Map';

/** The drawer, with a page for each tab. */
export class CrowdPanel {
  readonly drawer = new Drawer('Crowd');
  tab: Tab = 'Map';
  private tabs: Tabs<Tab> | null = null;
  private hadSelection = false;

  setPages(pages: Readonly<Record<Tab, Widget>>): void {
    this.tabs = createTabs(
      pages,
      () => this.tab,
      (tab) => (this.tab = tab),
    );
    this.drawer.heading.replaceWith(this.tabs.bar);
    this.drawer.body.append(...this.tabs.pages);
  }

  /** A new selection turns to the page that shows it. */
  refresh({ selection, settings }: Editor): void {
    const hasSelection = selection.units.length > 0;
    if (hasSelection && !this.hadSelection && settings.tool === 'select') this.tab = 'Units';
    this.hadSelection = hasSelection;
    if (this.drawer.open) this.tabs?.refresh();
  }
}
