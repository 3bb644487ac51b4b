import type { Experiment, Parameter } from '../../compare/lab/experiment.js';
import { makeSettings, RATE } from '../../compare/lab/settings.js';
import { InputError } from '../../core/input-error.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import { createTabs } from '../panels/tabs.js';
import type { Tabs } from '../panels/tabs.js';
import type { Notices } from '../shell/notices.js';
import { experimentTab } from './experiment-tab.js';
import { flatSettings, withSetting } from './lab-address.js';
import type { LabHost } from './lab-host.js';
import type { Playhead } from './playhead.js';
import { scoreboardTab, sweepTab } from './score-tabs.js';
import { settingControl } from './setting-controls.js';

export const TABS = ['experiment', 'sweep', 'scoreboard'] as const;
export type Tab = (typeof TABS)[number];

/** The drawer that holds the lab's figures, in three tabs. */
export class LabPanel {
  readonly drawer = new Drawer('Results');
  private readonly tabs: Tabs<Tab>;

  constructor(
    private readonly host: LabHost,
    private readonly notices: Notices,
    playhead: Playhead,
    current: () => Tab,
    select: (tab: Tab) => void,
  ) {
    const open = (name: string): void => {
      select('experiment');
      host.change(makeSettings(name, {}, host.settings.rate));
    };
    const pages = {
      experiment: experimentTab(host, playhead, this.controls({ rate: RATE })),
      sweep: sweepTab(host, this.controls({})),
      scoreboard: scoreboardTab(host, this.control('rate', RATE), open),
    };
    this.tabs = createTabs(pages, current, select);
    this.drawer.heading.replaceWith(this.tabs.bar);
    this.drawer.body.append(...this.tabs.pages);
    this.drawer.open = true;
  }

  refresh(): void {
    if (this.drawer.open) this.tabs.refresh();
  }

  private control(key: string, parameter: Parameter): Widget {
    const { host, notices } = this;
    return settingControl(parameter, {
      get: () => flatSettings(host.settings)[key],
      set(text) {
        try {
          host.change(withSetting(host.settings, key, text));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          notices.flash(error.message);
        }
      },
    });
  }

  /** The controls of whichever experiment is chosen, followed by `more`. */
  private controls(more: Experiment['parameters']): Widget {
    const root = element('div', { class: 'settings' });
    let [shown, widgets]: [Experiment | null, Widget[]] = [null, []];
    const refresh = (): void => {
      if (shown !== this.host.experiment) {
        shown = this.host.experiment;
        widgets = Object.entries({ ...shown.parameters, ...more }).map(([key, each]) => this.control(key, each));
        root.replaceChildren(...widgets.map((widget) => widget.root));
      }
      for (const widget of widgets) widget.refresh();
    };
    return { root, refresh };
  }
}
