/** Twin mode in the game: the ghost, the split view, the labels, the marker and the plots. */
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import type { RunnerGame } from '../../runner/game.js';
import { STEP } from '../../runner/motion.js';
import { keyName } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { DIVERGENCE_CSS, SOLVER_CSS } from '../render/palette.js';
import type { SceneContext } from '../shell/scene.js';
import { bodyGap } from '../twin/body-gap.js';
import { DivergenceMarker } from '../twin/divergence-marker.js';
import { SceneLabels } from '../twin/scene-labels.js';
import type { SceneLabel } from '../twin/scene-labels.js';
import { describeDivergence } from '../twin/twin-format.js';
import { TwinPanel } from '../twin/twin-panel.js';
import { RollCamera } from './roll-camera.js';
import type { RollSession } from './roll-session.js';
import { BallView } from './view/ball-view.js';
import type { RollView } from './view/roll-view.js';

/** In metres above a ball's centre. */
const LABEL_HEIGHT = 0.4;

function ballLabel({ world: { solver } }: RunnerGame, position: Vec3, ghost: boolean): SceneLabel {
  return {
    text: ghost ? `${SOLVER_LABELS[solver]} ghost` : SOLVER_LABELS[solver],
    point: vec3.addScaled(position, vec3.Y, LABEL_HEIGHT),
    color: SOLVER_CSS[solver],
    side: ghost ? 'right' : 'left',
    hollow: ghost,
  };
}

export class RollTwin {
  readonly actions: readonly Action[];
  readonly panel: TwinPanel;
  private readonly labels: SceneLabels;
  private readonly marker: DivergenceMarker;
  private readonly ball: BallView;
  private readonly camera = new RollCamera();
  private followed: RunnerGame | null = null;
  private split: boolean;

  /** `swap` is the scene's own action for a switch of solver. */
  constructor(
    private readonly context: SceneContext,
    private readonly session: RollSession,
    swap: Action,
  ) {
    const { stage, address } = context;
    this.split = address.choice('view', ['single', 'split'], 'single') === 'split';
    const own = {
      rejoin: this.action('Ghost back on leader', 'KeyE', () => session.rejoin()),
      split: this.action('Split view', 'KeyQ', () => {
        this.split = !this.split;
        address.set('view', this.split ? 'split' : null);
      }),
      plots: this.action('Twin plots', 'Comma', () => (this.panel.drawer.open = !this.panel.drawer.open)),
    };
    this.actions = Object.values(own);
    this.panel = new TwinPanel({ ...own, swap }, STEP);
    this.labels = new SceneLabels(stage);
    this.marker = new DivergenceMarker(stage.shading);
    this.ball = new BallView(stage.shading, true);
  }

  afterStep(moved: boolean): void {
    const { ghost, status } = this.session;
    if (!ghost) return;
    this.ball.record(ghost);
    const lost = moved && ghost.events.some(({ type }) => type === 'fell' || type === 'crashed');
    if (lost && status === 'running') {
      this.context.notices.flash(`The ghost ${ghost.status}. It rejoins at the next checkpoint.`);
    }
  }

  draw(view: RollView, blend: number, seconds: number): void {
    const { stage } = this.context;
    const { leader, ghost } = this.session;
    if (ghost !== this.followed || !this.split) this.camera.cut();
    this.followed = ghost;
    if (!ghost) {
      stage.setSecondView(null);
      this.ball.hide();
      this.marker.hide();
      return this.labels.show([]);
    }
    const { position } = this.ball.draw(ghost, blend);
    stage.setSecondView(this.split ? view.viewOf(this.camera, position, seconds) : null);
    this.labels.show([ballLabel(leader, view.ball, false), ballLabel(ghost, position, true), ...this.drawMarker()]);
  }

  refresh(): void {
    const { leader, ghost, twin, steps, status } = this.session;
    const shown = ghost && {
      leader: leader.world.solver,
      ghost: ghost.world.solver,
      ...bodyGap(leader.ball, ghost.ball),
      split: this.split,
      divergence: twin.divergence,
      samples: twin.samples,
      step: steps,
    };
    this.panel.show(shown, status === 'running' && !this.context.playback.paused);
  }

  state(): Record<string, unknown> {
    const { leader, ghost, twin } = this.session;
    if (!ghost) return {};
    const { divergence } = twin;
    return {
      leader: leader.world.solver,
      ghost: { solver: ghost.world.solver, position: [...ghost.position], status: ghost.status },
      ...bodyGap(leader.ball, ghost.ball),
      divergence: divergence && {
        ...structuredClone(divergence),
        time: divergence.step * STEP,
        description: describeDivergence(divergence, STEP),
      },
      split: this.split,
    };
  }

  private action(label: string, key: string, act: () => void): Action {
    const run = (): void =>
      this.session.ghost ? act() : this.context.notices.flash(`That needs both solvers: press ${keyName('twin')}.`);
    return { label, group: 'Twin mode', keys: [key], run };
  }

  private drawMarker(): SceneLabel[] {
    const { divergence } = this.session.twin;
    if (!divergence) {
      this.marker.hide();
      return [];
    }
    const point = this.marker.draw(divergence.position, vec3.Y, this.context.stage.camera.position.asArray());
    return [
      { text: `Diverged at ${(divergence.step * STEP).toFixed(2)} s`, point, color: DIVERGENCE_CSS, side: 'above' },
    ];
  }
}
