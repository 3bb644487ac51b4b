/** Twin mode in the driving scene: the ghost's view and camera, and what the shared display is told of the run. */
import type { DriveRun } from '../../drive/run/drive-run.js';
import type { Divergence } from '../../compare/twin/twin-monitor.js';
import { DRIVE_STEP } from '../../drive/drive-session.js';
import type { DriveSession } from '../../drive/drive-session.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Track } from '../../track/track.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import type { Action } from '../input/actions.js';
import type { Widget } from '../panels/action-buttons.js';
import { bodyGap } from '../twin/body-gap.js';
import type { SceneLabel } from '../twin/scene-labels.js';
import { solverLabel, TwinDisplay } from '../twin/twin-display.js';
import type { TwinStatus } from '../twin/twin-panel.js';
import type { DriveExtension, DriveParts } from './drive-extension.js';
import { DriveView } from './drive-view.js';

/** In metres above a vehicle's centre. */
const LABEL_HEIGHT = 0.75;
/** In metres. From the cockpit, a ghost nearer than this would fill the view. */
const COCKPIT_CLEARANCE = 1.5;

function vehicleLabel({ solver }: DriveSession, { position, up }: ViewFrame, ghost: boolean): SceneLabel {
  return solverLabel(solver, vec3.addScaled(position, up, LABEL_HEIGHT), ghost);
}

/** While scrubbing, it is the one that had been found by the moment on show. */
function divergenceOf(run: DriveRun): Divergence | null {
  if (!run.ghost) return null;
  return run.scrubbing ? (run.twin.sampleAt(run.steps)?.divergence ?? null) : run.twin.divergence;
}

export class DriveTwin implements DriveExtension {
  readonly actions: readonly Action[];
  readonly overlay: Widget;
  readonly card: Widget;
  private readonly display: TwinDisplay;
  /** Which way was up for the leader at each divergence, so that its marker stands on a wall or ceiling too. */
  private readonly ups = new WeakMap<Divergence, Vec3>();
  private shown: { readonly track: Track; readonly view: DriveView } | null = null;

  /** `swap` is the scene's own action for a switch of solver. */
  constructor(
    private readonly parts: DriveParts,
    swap: Action,
  ) {
    const { context, host } = parts;
    this.display = new TwinDisplay(context, {
      step: DRIVE_STEP,
      swap,
      hasGhost: () => host.run.ghost !== null,
      rejoin: () => host.run.apply({ type: 'sync' }),
    });
    const { actions, panel } = this.display;
    this.actions = actions;
    this.overlay = { root: panel.drawer.root, refresh() {} };
    this.card = { root: panel.card, refresh: () => panel.show(this.status(), !context.playback.paused) };
  }

  afterStep(): void {
    const { run } = this.parts.host;
    this.ghostView()?.afterStep();
    const divergence = divergenceOf(run);
    if (divergence?.step === run.steps) this.ups.set(divergence, run.leader.frame.up);
  }

  draw(blend: number, seconds: number): void {
    const { host, camera } = this.parts;
    const { leader, ghost } = host.run;
    const view = this.ghostView();
    if (!ghost || !view) {
      camera.followSecond(null, seconds);
      return this.display.hide();
    }
    const onBoard = camera.rig.mode === 'cockpit';
    view.showRays = host.view.showRays;
    view.cockpit = onBoard && (this.display.split || bodyGap(leader.body, ghost.body).distance < COCKPIT_CLEARANCE);
    const frame = view.draw(blend, seconds);
    camera.followSecond(this.display.split ? { session: ghost, frame } : null, seconds);
    const labels = [
      ...(onBoard ? [] : [vehicleLabel(leader, host.view.drawn, false)]),
      ...(view.cockpit ? [] : [vehicleLabel(ghost, frame, true)]),
    ];
    const divergence = divergenceOf(host.run);
    this.display.draw(labels, divergence, divergence ? this.ups.get(divergence) : undefined);
  }

  state(): Record<string, unknown> {
    const { run } = this.parts.host;
    const { leader, ghost } = run;
    if (!ghost) return {};
    return {
      leader: leader.solver,
      ghost: {
        solver: ghost.solver,
        ...structuredClone(ghost.frame),
        speed: ghost.speed,
        rideHeight: ghost.rideHeight,
      },
      ...bodyGap(leader.body, ghost.body),
      ...this.display.state(divergenceOf(run)),
    };
  }

  /** A rewind or a recording can bring or take the ghost too, so its view follows the run and not the commands. */
  private ghostView(): DriveView | null {
    const { run, standIn } = this.parts.host;
    const ghost = standIn ? null : run.ghost;
    if (this.shown?.track !== ghost?.track) {
      this.shown?.view.dispose();
      this.shown = ghost && {
        track: ghost.track,
        view: new DriveView(this.parts.context.stage, ghost, { ghost: true }),
      };
    }
    return this.shown?.view ?? null;
  }

  private status(): TwinStatus | null {
    const { run } = this.parts.host;
    const { leader, ghost, steps, twin } = run;
    return (
      ghost && {
        leader: leader.solver,
        ghost: ghost.solver,
        ...bodyGap(leader.body, ghost.body),
        split: this.display.split,
        divergence: divergenceOf(run),
        samples: twin.samples,
        step: steps,
      }
    );
  }
}
