import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import type { SceneContext } from '../shell/scene.js';
import { exportPage } from './export-page.js';
import { fitPage } from './fit-page.js';
import { FitSurvey } from './fit-survey.js';
import { nodeList } from './node-list.js';
import type { Selection } from './node-list.js';
import { scaleFields } from './scale-fields.js';
import type { WorkshopHost } from './workshop-host.js';

const TABS = ['Nodes', 'Fitting', 'Export'] as const;
export type Tab = (typeof TABS)[number];

/** The drawer: the model's name and scale, over three tabs. */
export class WorkshopPanel {
  readonly drawer = new Drawer('Model');
  private tab: Tab = 'Nodes';
  private readonly title = element('h2');
  private readonly about = element('p', { class: 'note' });
  private readonly scale: Widget;
  private readonly pages: Readonly<Record<Tab, Widget>>;
  private readonly tabs = TABS.map((tab) => button('chip', [tab], () => this.select(tab)));

  constructor(
    private readonly host: WorkshopHost,
    { notices, redraw }: SceneContext,
    selection: Selection,
  ) {
    this.scale = scaleFields(host, notices);
    this.pages = {
      Nodes: nodeList(host, selection),
      Fitting: fitPage(host, new FitSurvey(host, redraw)),
      Export: exportPage(host, notices),
    };
    this.drawer.root.querySelector('h2')?.replaceWith(this.title);
    const row = element('div', { class: 'choices', role: 'group', 'aria-label': 'Pages' }, ...this.tabs);
    this.drawer.body.append(this.about, this.scale.root, row, ...TABS.map((tab) => this.pages[tab].root));
    this.drawer.open = true;
  }

  select(tab: Tab): void {
    this.tab = tab;
    this.drawer.open = true;
  }

  refresh(): void {
    const source = this.host.shown?.source;
    setText(this.title, source?.name ?? 'Model');
    setText(this.about, source?.sample?.description ?? '');
    this.about.hidden = !source?.sample;
    this.scale.refresh();
    TABS.forEach((tab, i) => {
      setAttribute(this.tabs[i], 'aria-pressed', String(tab === this.tab));
      this.pages[tab].root.hidden = tab !== this.tab;
      // The list of nodes also keeps the selection true, which shows in the view.
      if (tab === 'Nodes' || (tab === this.tab && this.drawer.open)) this.pages[tab].refresh();
    });
  }
}
