/** Twin mode in the driving scene: the ghost, the split view, the labels, the marker and the plots. */
import type { DriveRun } from '../../compare/run/drive-run.js';
import type { Divergence } from '../../compare/twin/twin-monitor.js';
import { DRIVE_STEP } from '../../hover/drive-session.js';
import type { DriveSession } from '../../hover/drive-session.js';
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Track } from '../../track/track.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import { keyName } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import type { Widget } from '../panels/action-buttons.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { DIVERGENCE_CSS, SOLVER_CSS } from '../render/palette.js';
import { bodyGap } from '../twin/body-gap.js';
import { DivergenceMarker } from '../twin/divergence-marker.js';
import { SceneLabels } from '../twin/scene-labels.js';
import type { SceneLabel } from '../twin/scene-labels.js';
import { describeDivergence } from '../twin/twin-format.js';
import { TwinPanel } from '../twin/twin-panel.js';
import type { TwinStatus } from '../twin/twin-panel.js';
import type { DriveExtension, DriveParts } from './drive-extension.js';
import { DriveView } from './drive-view.js';

/** In metres above a vehicle's centre. */
const LABEL_HEIGHT = 0.75;
/** In metres. From the cockpit, a ghost nearer than this would fill the view. */
const COCKPIT_CLEARANCE = 1.5;

function vehicleLabel({ solver }: DriveSession, { position, up }: ViewFrame, ghost: boolean): SceneLabel {
  return {
    text: ghost ? `${SOLVER_LABELS[solver]} ghost` : SOLVER_LABELS[solver],
    point: vec3.addScaled(position, up, LABEL_HEIGHT),
    color: SOLVER_CSS[solver],
    side: ghost ? 'right' : 'left',
    hollow: ghost,
  };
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
  private readonly panel: TwinPanel;
  private readonly labels: SceneLabels;
  private readonly marker: DivergenceMarker;
  /** Which way was up for the leader at each divergence, so that its marker stands on a wall or ceiling too. */
  private readonly ups = new WeakMap<Divergence, Vec3>();
  private shown: { readonly track: Track; readonly view: DriveView } | null = null;
  private split: boolean;

  /** `swap` is the scene's own action for a switch of solver. */
  constructor(
    private readonly parts: DriveParts,
    swap: Action,
  ) {
    const { stage, address, playback } = parts.context;
    const { run } = parts.host;
    this.split = address.choice('view', ['single', 'split'], 'single') === 'split';
    const own = {
      rejoin: this.action('Ghost back on leader', 'KeyE', () => run.apply({ type: 'sync' })),
      split: this.action('Split view', 'KeyQ', () => {
        this.split = !this.split;
        address.set('view', this.split ? 'split' : null);
      }),
      plots: this.action('Twin plots', 'Comma', () => (this.panel.drawer.open = !this.panel.drawer.open)),
    };
    this.actions = Object.values(own);
    this.panel = new TwinPanel({ ...own, swap }, DRIVE_STEP);
    this.labels = new SceneLabels(stage);
    this.marker = new DivergenceMarker(stage.shading);
    this.overlay = { root: this.panel.drawer.root, refresh() {} };
    this.card = { root: this.panel.card, refresh: () => this.panel.show(this.status(), !playback.paused) };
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
      this.marker.hide();
      return this.labels.show([]);
    }
    const onBoard = camera.rig.mode === 'cockpit';
    view.showRays = host.view.showRays;
    view.cockpit = onBoard && (this.split || bodyGap(leader.body, ghost.body).distance < COCKPIT_CLEARANCE);
    const frame = view.draw(blend, seconds);
    camera.followSecond(this.split ? { session: ghost, frame } : null, seconds);
    this.labels.show([
      ...(onBoard ? [] : [vehicleLabel(leader, host.view.drawn, false)]),
      ...(view.cockpit ? [] : [vehicleLabel(ghost, frame, true)]),
      ...this.drawMarker(),
    ]);
  }

  state(): Record<string, unknown> {
    const { run } = this.parts.host;
    const { leader, ghost } = run;
    if (!ghost) return {};
    const divergence = divergenceOf(run);
    return {
      leader: leader.solver,
      ghost: {
        solver: ghost.solver,
        ...structuredClone(ghost.frame),
        speed: ghost.speed,
        rideHeight: ghost.rideHeight,
      },
      ...bodyGap(leader.body, ghost.body),
      divergence: divergence && {
        ...structuredClone(divergence),
        time: divergence.step * DRIVE_STEP,
        description: describeDivergence(divergence, DRIVE_STEP),
      },
      split: this.split,
    };
  }

  private action(label: string, key: string, act: () => void): Action {
    const { host, context } = this.parts;
    const run = (): void =>
      host.run.ghost ? act() : context.notices.flash(`That needs both solvers: press ${keyName('twin')}.`);
    return { label, group: 'Twin mode', keys: [key], run };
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

  private drawMarker(): SceneLabel[] {
    const divergence = divergenceOf(this.parts.host.run);
    if (!divergence) {
      this.marker.hide();
      return [];
    }
    const eye = this.parts.context.stage.camera.position.asArray();
    const point = this.marker.draw(divergence.position, this.ups.get(divergence) ?? vec3.Y, eye);
    const text = `Diverged at ${(divergence.step * DRIVE_STEP).toFixed(2)} s`;
    return [{ text, point, color: DIVERGENCE_CSS, side: 'above' }];
  }

  private status(): TwinStatus | null {
    const { run } = this.parts.host;
    const { leader, ghost, steps, twin } = run;
    return (
      ghost && {
        leader: leader.solver,
        ghost: ghost.solver,
        ...bodyGap(leader.body, ghost.body),
        split: this.split,
        divergence: divergenceOf(run),
        samples: twin.samples,
        step: steps,
      }
    );
  }
}
