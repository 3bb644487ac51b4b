import type { Divergence, TwinSample } from '../../compare/twin/twin-monitor.js';
import type { SolverName } from '../../physics/world.js';
import type { Action } from '../input/actions.js';
import { actionChip, group, toggleChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, readouts, setAttribute, setText } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { describeDivergence, formatGap, toDegrees } from './twin-format.js';
import { TwinPlots } from './twin-plots.js';
import './twin.css';

export interface TwinActions {
  readonly swap: Action;
  readonly rejoin: Action;
  readonly split: Action;
  readonly plots: Action;
}

export interface TwinStatus {
  readonly leader: SolverName;
  readonly twin: SolverName;
  /** In metres and radians. */
  readonly distance: number;
  readonly angle: number;
  readonly split: boolean;
  readonly divergence: Divergence | null;
  readonly samples: readonly TwinSample[];
  /** The step on show. */
  readonly step: number;
}

/** What twin mode shows in any scene: a card that stays in sight, and a drawer with the plots. */
export class TwinPanel {
  readonly drawer = new Drawer('Twin plots');
  readonly card: HTMLElement;
  private readonly plots: TwinPlots;
  private readonly roles = { leader: element('span'), twin: element('span') };
  private readonly gap = element('dd');
  private readonly parted = element('dd');
  private readonly verdict = element('p', { class: 'twin-verdict' });
  private readonly buttons: Widget;
  private split = false;

  /** `dt` is the length of a step in seconds. */
  constructor(
    actions: TwinActions,
    private readonly dt: number,
  ) {
    this.plots = new TwinPlots(dt);
    this.buttons = group('twin-buttons', 'Twin controls', [
      actionChip(actions.swap, 'Swap'),
      actionChip(actions.rejoin, 'Rejoin'),
      toggleChip(actions.split, 'Split', () => this.split),
      toggleChip(actions.plots, 'Plots', () => this.drawer.open),
    ]);
    const roles = element('dd', {}, this.roles.leader, ', ', this.roles.twin);
    const figures = readouts({ 'Solid, twin': roles, Apart: this.gap, Diverged: this.parted });
    const attributes = { class: 'glass twin-card', 'aria-label': 'Twin mode', hidden: '' };
    this.card = element('section', attributes, figures, this.buttons.root);
    this.drawer.body.append(this.verdict, this.plots.root);
  }

  /** `null` while one solver drives alone. `running` says that another picture follows at once. */
  show(status: TwinStatus | null, running: boolean): void {
    this.card.hidden = !status;
    if (!status) {
      this.drawer.open = false;
      return;
    }
    for (const role of ['leader', 'twin'] as const) {
      setText(this.roles[role], SOLVER_LABELS[status[role]]);
      setAttribute(this.roles[role], 'data-solver', status[role]);
    }
    const { distance, angle, divergence, samples, step } = status;
    setText(this.gap, `${formatGap(distance)}, ${toDegrees(angle).toFixed(1)}°`);
    setText(this.parted, divergence ? `at ${(divergence.step * this.dt).toFixed(2)} s` : 'not yet');
    this.parted.classList.toggle('parted', divergence !== null);
    this.split = status.split;
    this.buttons.refresh();
    if (!this.drawer.open) return;
    setText(this.verdict, describeDivergence(divergence, this.dt));
    this.plots.update(samples, step, divergence?.step ?? null);
    this.plots.refresh(running);
  }
}
