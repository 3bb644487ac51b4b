import type { Widget } from '../panels/action-buttons.js';
import { element, setText } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import { createTabs } from '../panels/tabs.js';
import type { Tabs } from '../panels/tabs.js';
import type { SceneContext } from '../shell/scene.js';
import { exportPage } from './export-page.js';
import { fitPage } from './fit-page.js';
import { FitSurvey } from './fit-survey.js';
import { nodeList } from './node-list.js';
import type { Selection } from './node-list.js';
import { scaleFields } from './scale-fields.js';
import type { WorkshopHost } from './workshop-host.js';

export type Tab = 'Nodes' | 'Fitting' | 'Export';

/** The drawer: the model's name and scale, over three tabs. */
export class WorkshopPanel {
  readonly drawer = new Drawer('Model');
  private tab: Tab = 'Nodes';
  private readonly about = element('p', { class: 'note' });
  private readonly scale: Widget;
  private readonly nodes: Widget;
  private readonly tabs: Tabs<Tab>;

  constructor(
    private readonly host: WorkshopHost,
    { notices, redraw }: SceneContext,
    selection: Selection,
  ) {
    this.scale = scaleFields(host, notices);
    this.nodes = nodeList(host, selection);
    const pages = {
      Nodes: this.nodes,
      Fitting: fitPage(host, new FitSurvey(host, redraw)),
      Export: exportPage(host, notices),
    };
    this.tabs = createTabs(
      pages,
      () => this.tab,
      (tab) => this.select(tab),
    );
    this.drawer.body.append(this.about, this.scale.root, this.tabs.bar, ...this.tabs.pages);
    this.drawer.open = true;
  }

  select(tab: Tab): void {
    this.tab = tab;
    this.drawer.open = true;
  }

  refresh(): void {
    const source = this.host.shown?.source;
    setText(this.drawer.heading, source?.name ?? 'Model');
    setText(this.about, source?.sample?.description ?? '');
    this.about.hidden = !source?.sample;
    this.scale.refresh();
    if (this.drawer.open) this.tabs.refresh();
    // The list of nodes also keeps the selection true, which shows in the view.
    if (!this.drawer.open || this.tab !== 'Nodes') this.nodes.refresh();
  }
}
