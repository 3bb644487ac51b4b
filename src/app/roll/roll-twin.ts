/** Twin mode in the game: the twin's ball and camera, and what the shared display is told of the session. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { RunnerGame } from '../../runner/game.js';
import { STEP } from '../../runner/motion.js';
import type { Action } from '../input/actions.js';
import type { SceneContext } from '../shell/scene.js';
import { bodyGap } from '../twin/body-gap.js';
import type { SceneLabel } from '../twin/scene-labels.js';
import { solverLabel, TwinDisplay } from '../twin/twin-display.js';
import type { TwinPanel } from '../twin/twin-panel.js';
import { RollCamera } from './roll-camera.js';
import type { RollSession } from './roll-session.js';
import { BallView } from './view/ball-view.js';
import type { RollView } from './view/roll-view.js';

/** In metres above a ball's centre. */
const LABEL_HEIGHT = 0.4;

function ballLabel({ world: { solver } }: RunnerGame, position: Vec3, twin: boolean): SceneLabel {
  return solverLabel(solver, vec3.addScaled(position, vec3.Y, LABEL_HEIGHT), twin);
}

export class RollTwin {
  readonly actions: readonly Action[];
  readonly panel: TwinPanel;
  private readonly display: TwinDisplay;
  private readonly ball: BallView;
  private readonly camera = new RollCamera();
  private followed: RunnerGame | null = null;

  /** `swap` is the scene's own action for a switch of solver. */
  constructor(
    private readonly context: SceneContext,
    private readonly session: RollSession,
    swap: Action,
  ) {
    this.display = new TwinDisplay(context, {
      step: STEP,
      swap,
      hasTwin: () => session.twin !== null,
      rejoin: () => session.rejoin(),
    });
    this.actions = this.display.actions;
    this.panel = this.display.panel;
    this.ball = new BallView(context.stage.shading, true);
  }

  afterStep(moved: boolean): void {
    const { twin, status } = this.session;
    if (!twin) return;
    this.ball.record(twin);
    const lost = moved && twin.events.some(({ type }) => type === 'fell' || type === 'crashed');
    if (lost && status === 'running') {
      this.context.notices.flash(`The twin ${twin.status}. It rejoins at the next checkpoint.`);
    }
  }

  draw(view: RollView, blend: number, seconds: number): void {
    const { stage } = this.context;
    const { leader, twin, monitor } = this.session;
    if (twin !== this.followed || !this.display.split) this.camera.cut();
    this.followed = twin;
    if (!twin) {
      stage.setSecondView(null);
      this.ball.hide();
      return this.display.hide();
    }
    const { position } = this.ball.draw(twin, blend);
    stage.setSecondView(this.display.split ? view.viewOf(this.camera, position, seconds) : null);
    this.display.draw([ballLabel(leader, view.ball, false), ballLabel(twin, position, true)], monitor.divergence);
  }

  refresh(): void {
    const { leader, twin, monitor, steps, status } = this.session;
    const shown = twin && {
      leader: leader.world.solver,
      twin: twin.world.solver,
      ...bodyGap(leader.ball, twin.ball),
      split: this.display.split,
      divergence: monitor.divergence,
      samples: monitor.samples,
      step: steps,
    };
    this.panel.show(shown, status === 'running' && !this.context.playback.paused);
  }

  state(): Record<string, unknown> {
    const { leader, twin, monitor } = this.session;
    if (!twin) return {};
    return {
      leader: leader.world.solver,
      ghost: { solver: twin.world.solver, position: [...twin.position], status: twin.status },
      ...bodyGap(leader.ball, twin.ball),
      ...this.display.state(monitor.divergence),
    };
  }
}
