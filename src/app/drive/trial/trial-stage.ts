/** Joins a trial to what shows it: the ghost, the gates, the clock and the cards. */
import type { RecordedVehicle } from '../../../drive/recording/vehicle-rows.js';
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import { ghostAt } from '../../../drive/trial/lap.js';
import type { Widget } from '../../panels/action-buttons.js';
import { element } from '../../panels/dom.js';
import type { DriveParts } from '../drive-extension.js';
import { GhostView } from './ghost-view.js';
import { resultsCard } from './results-card.js';
import { rivalsCard } from './rivals-card.js';
import { trialBanner, trialClock } from './trial-hud.js';
import type { TrialActions } from './trial-actions.js';
import { Trial } from './trial.js';
import './trial.css';

export class TrialStage {
  readonly trial: Trial;
  readonly card: Widget;
  readonly overlay: Widget;
  private readonly ghost: GhostView;
  private announced: Trial['finish'] = null;

  constructor(
    private readonly parts: DriveParts,
    actions: TrialActions,
  ) {
    const { host, context } = parts;
    const trial = (this.trial = new Trial(parts));
    this.ghost = new GhostView(context.stage);
    this.card = rivalsCard(trial, actions);
    const widgets = [trialClock(trial, host), trialBanner(trial, host), resultsCard(trial, host, actions)];
    const root = element('div', { class: 'trial' }, ...widgets.map((each) => each.root));
    this.overlay = {
      root,
      refresh() {
        root.hidden = !trial.active || host.subScene !== null;
        root.dataset.phase = trial.phase;
        root.dataset.solver = host.session.solver;
        root.classList.toggle('paused', context.playback.paused);
        if (!root.hidden) for (const widget of widgets) widget.refresh();
      },
    };
  }

  afterStep(): void {
    this.trial.afterStep();
    const { steps } = this.parts.host.run;
    const vehicle = this.ghostAt(steps);
    if (vehicle) this.ghost.extendTrail(vehicle, steps);
  }

  draw(blend: number, seconds: number): void {
    const { trial, parts } = this;
    trial.settle();
    // Going on a single step at a time is the slowest motion of all.
    if (parts.context.playback.paused && seconds === DRIVE_STEP && trial.phase === 'racing')
      trial.attempt?.helpedBy('slow');
    if (!parts.host.subScene) parts.host.view.trackView?.highlightGate(trial.attempt?.progress.splits.length ?? null);
    const step = Math.max(0, parts.host.run.steps - 1 + blend);
    const vehicle = this.ghostAt(step);
    this.ghost.draw(vehicle && { vehicle, kind: trial.rivals.ghostKind, name: trial.rivals.ghostName }, step);
    // The result takes the place of the drive's own word on the lap, which knows nothing of gates or aids.
    if (trial.finish && trial.finish !== this.announced) parts.context.notices.flash('');
    this.announced = trial.finish;
  }

  state(): Record<string, unknown> | null {
    const { trial } = this;
    trial.settle();
    const { attempt, rivals, reference, finish } = trial;
    if (!attempt) return null;
    const { run, session } = this.parts.host;
    const { splits, missed, time } = attempt.progress;
    const { best, ghost } = rivals;
    return {
      phase: trial.phase,
      countdown: trial.count,
      time: time ?? run.steps * DRIVE_STEP,
      checkpoints: session.track.checkpoints.length,
      splits: [...splits],
      differences: reference ? splits.map((split, i) => split - reference.splits[i]) : null,
      missed,
      aids: attempt.aids,
      result: finish && { time, counts: attempt.lap !== null, isBest: finish.isBest, medal: trial.medal },
      best: best && { time: best.time, splits: [...best.splits] },
      medals: rivals.medals,
      medalStatus: rivals.medalStatus,
      ghost: ghost && { kind: rivals.ghostKind, time: ghost.time, position: this.ghostAt(run.steps)?.position ?? null },
    };
  }

  private ghostAt(step: number): RecordedVehicle | null {
    const { active, rivals } = this.trial;
    const lap = active && !this.parts.host.subScene ? rivals.ghost : null;
    return lap && ghostAt(lap, step);
  }
}
