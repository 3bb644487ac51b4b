/** Twin mode in the driving scene: the twin's view and camera, and what the shared display is told of the run. */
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
import type { DriveHost } from './drive-host.js';
import { DriveView } from './drive-view.js';

/** In metres above a vehicle's centre. */
const LABEL_HEIGHT = 0.75;
/** In metres. From the cockpit, a twin nearer than this would fill the view. */
const COCKPIT_CLEARANCE = 1.5;

function vehicleLabel({ solver }: DriveSession, { position, up }: ViewFrame, twin: boolean): SceneLabel {
  return solverLabel(solver, vec3.addScaled(position, up, LABEL_HEIGHT), twin);
}

/** While scrubbing, it is the one that had been found by the moment on show. */
function divergenceOf({ run, monitor }: DriveHost): Divergence | null {
  if (!run.twin) return null;
  return run.scrubbing ? (monitor.sampleAt(run.steps)?.divergence ?? null) : monitor.divergence;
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
      hasTwin: () => host.run.twin !== null,
      rejoin: () => host.run.apply({ type: 'sync' }),
    });
    const { actions, panel } = this.display;
    this.actions = actions;
    this.overlay = { root: panel.drawer.root, refresh() {} };
    this.card = { root: panel.card, refresh: () => panel.show(this.status(), !context.playback.paused) };
  }

  afterStep(): void {
    const { run } = this.parts.host;
    this.twinView()?.afterStep();
    const divergence = divergenceOf(this.parts.host);
    if (divergence?.step === run.steps) this.ups.set(divergence, run.leader.frame.up);
  }

  draw(blend: number, seconds: number): void {
    const { host, camera } = this.parts;
    const { leader, twin } = host.run;
    const view = this.twinView();
    if (!twin || !view) {
      if (!host.shared) camera.followSecond(null, seconds);
      return this.display.hide();
    }
    const onBoard = camera.rig.mode === 'cockpit';
    view.showRays = host.view.showRays;
    view.cockpit = onBoard && (this.display.split || bodyGap(leader.body, twin.body).distance < COCKPIT_CLEARANCE);
    const frame = view.draw(blend, seconds);
    if (!host.shared) camera.followSecond(this.display.split ? { session: twin, frame } : null, seconds);
    const labels = [
      ...(onBoard ? [] : [vehicleLabel(leader, host.view.drawn(), false)]),
      ...(view.cockpit ? [] : [vehicleLabel(twin, frame, true)]),
    ];
    const divergence = divergenceOf(host);
    this.display.draw(labels, divergence, divergence ? this.ups.get(divergence) : undefined);
  }

  state(): Record<string, unknown> {
    const { run } = this.parts.host;
    const { leader, twin } = run;
    if (!twin) return {};
    return {
      leader: leader.solver,
      ghost: {
        solver: twin.solver,
        ...structuredClone(twin.frame),
        speed: twin.speed,
        rideHeight: twin.rideHeight,
      },
      ...bodyGap(leader.body, twin.body),
      ...this.display.state(divergenceOf(this.parts.host)),
    };
  }

  /** A rewind or a recording can bring or take the twin too, so its view follows the run and not the commands. */
  private twinView(): DriveView | null {
    const { run, subScene } = this.parts.host;
    const twin = subScene ? null : run.twin;
    if (this.shown?.track !== twin?.track) {
      this.shown?.view.dispose();
      this.shown = twin && {
        track: twin.track,
        view: new DriveView(this.parts.context.stage, twin, { twin: true }),
      };
    }
    return this.shown?.view ?? null;
  }

  private status(): TwinStatus | null {
    const { run, monitor } = this.parts.host;
    const { leader, twin, steps } = run;
    return (
      twin && {
        leader: leader.solver,
        twin: twin.solver,
        ...bodyGap(leader.body, twin.body),
        split: this.display.split,
        divergence: divergenceOf(this.parts.host),
        samples: monitor.samples,
        step: steps,
      }
    );
  }
}
