/** Twin mode as every scene shows it: its keys, the split view's switch, the labels, the marker and the panel. */
import type { Divergence } from '../../compare/twin/twin-monitor.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { SolverName } from '../../physics/world.js';
import { keyName } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { DIVERGENCE_CSS, SOLVER_CSS } from '../render/palette.js';
import type { SceneContext } from '../shell/scene.js';
import { DivergenceMarker } from './divergence-marker.js';
import { SceneLabels } from './scene-labels.js';
import type { SceneLabel } from './scene-labels.js';
import { describeDivergence } from './twin-format.js';
import { TwinPanel } from './twin-panel.js';

export interface TwinScene {
  /** In seconds. */
  readonly step: number;
  /** The scene's own action for a switch of solver. */
  readonly swap: Action;
  hasTwin(): boolean;
  /** Puts the twin back on the leader. */
  rejoin(): void;
}

export function solverLabel(solver: SolverName, point: Vec3, twin: boolean): SceneLabel {
  return {
    text: twin ? `${SOLVER_LABELS[solver]} twin` : SOLVER_LABELS[solver],
    point,
    color: SOLVER_CSS[solver],
    side: twin ? 'right' : 'left',
    hollow: twin,
  };
}

export class TwinDisplay {
  readonly actions: readonly Action[];
  readonly panel: TwinPanel;
  /** Whether the twin has a view of its own. */
  split: boolean;
  private readonly labels: SceneLabels;
  private readonly marker: DivergenceMarker;

  constructor(
    private readonly context: SceneContext,
    private readonly scene: TwinScene,
  ) {
    const { stage, address } = context;
    this.split = address.choice('view', ['single', 'split'], 'single') === 'split';
    const own = {
      rejoin: {
        ...this.action('Twin back on leader', 'KeyE', () => scene.rejoin()),
        // People's own keys are stored under this.
        id: 'Twin mode: Ghost back on leader',
      },
      split: this.action('Split view', 'KeyQ', () => {
        this.split = !this.split;
        address.set('view', this.split ? 'split' : null);
      }),
      plots: this.action('Twin plots', 'Comma', () => (this.panel.drawer.open = !this.panel.drawer.open)),
    };
    this.actions = Object.values(own);
    this.panel = new TwinPanel({ ...own, swap: scene.swap }, scene.step);
    this.labels = new SceneLabels(stage);
    this.marker = new DivergenceMarker(stage.shading);
  }

  /** The marker of a divergence stands along `up`. */
  draw(labels: readonly SceneLabel[], divergence: Divergence | null, up: Vec3 = vec3.Y): void {
    if (!divergence) {
      this.marker.hide();
      return this.labels.show(labels);
    }
    const point = this.marker.draw(divergence.position, up, this.context.stage.camera.position.asArray());
    const text = `Diverged at ${(divergence.step * this.scene.step).toFixed(2)} s`;
    this.labels.show([...labels, { text, point, color: DIVERGENCE_CSS, side: 'above' }]);
  }

  hide(): void {
    this.draw([], null);
  }

  /** Its part of the scene's state. */
  state(divergence: Divergence | null): Record<string, unknown> {
    const { step } = this.scene;
    return {
      divergence: divergence && {
        ...structuredClone(divergence),
        time: divergence.step * step,
        description: describeDivergence(divergence, step),
      },
      split: this.split,
    };
  }

  private action(label: string, key: string, act: () => void): Action {
    const run = (): void =>
      this.scene.hasTwin() ? act() : this.context.notices.flash(`That needs both solvers: press ${keyName('twin')}.`);
    return { label, group: 'Twin mode', keys: [key], run };
  }
}
