/** Twin mode in the game: the ghost's ball and camera, and what the shared display is told of the session. */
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

function ballLabel({ world: { solver } }: RunnerGame, position: Vec3, ghost: boolean): SceneLabel {
  return solverLabel(solver, vec3.addScaled(position, vec3.Y, LABEL_HEIGHT), ghost);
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
      hasGhost: () => session.ghost !== null,
      rejoin: () => session.rejoin(),
    });
    this.actions = this.display.actions;
    this.panel = this.display.panel;
    this.ball = new BallView(context.stage.shading, true);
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
    const { leader, ghost, twin } = this.session;
    if (ghost !== this.followed || !this.display.split) this.camera.cut();
    this.followed = ghost;
    if (!ghost) {
      stage.setSecondView(null);
      this.ball.hide();
      return this.display.hide();
    }
    const { position } = this.ball.draw(ghost, blend);
    stage.setSecondView(this.display.split ? view.viewOf(this.camera, position, seconds) : null);
    this.display.draw([ballLabel(leader, view.ball, false), ballLabel(ghost, position, true)], twin.divergence);
  }

  refresh(): void {
    const { leader, ghost, twin, steps, status } = this.session;
    const shown = ghost && {
      leader: leader.world.solver,
      ghost: ghost.world.solver,
      ...bodyGap(leader.ball, ghost.ball),
      split: this.display.split,
      divergence: twin.divergence,
      samples: twin.samples,
      step: steps,
    };
    this.panel.show(shown, status === 'running' && !this.context.playback.paused);
  }

  state(): Record<string, unknown> {
    const { leader, ghost, twin } = this.session;
    if (!ghost) return {};
    return {
      leader: leader.world.solver,
      ghost: { solver: ghost.world.solver, position: [...ghost.position], status: ghost.status },
      ...bodyGap(leader.ball, ghost.ball),
      ...this.display.state(twin.divergence),
    };
  }
}
