import { frameRotation } from '../../camera/view-frame.js';
import type { DriveSession } from '../../drive/drive-session.js';
import type { LapFault } from '../../drive/laps/lap-timer.js';
import { AttitudeIndicator } from '../panels/attitude-indicator.js';
import { attitudeOf } from '../panels/attitude.js';
import { element, readouts, setAttribute, setText } from '../panels/dom.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { formatLap } from './lap-format.js';
import { LAP_FAULTS } from './lap-news.js';
import { ordinal } from './race/race-words.js';

export type HudReadings = Pick<
  DriveSession,
  | 'solver'
  | 'track'
  | 'tuning'
  | 'frame'
  | 'speed'
  | 'airborne'
  | 'rideHeight'
  | 'laps'
  | 'lapTime'
  | 'lapDistance'
  | 'bestLap'
> & {
  readonly lapFault?: LapFault | null;
  /** In a race that is only watched. */
  readonly place?: number;
};

/** A bar that fills in whole per cent, so that most frames leave its style alone. */
class Meter {
  private readonly bar = element('i');
  readonly root = element('div', { class: 'meter' }, this.bar);
  private shown = NaN;

  show(share: number): void {
    const percent = Math.max(0, Math.round(100 * share));
    if (percent !== this.shown) this.bar.style.scale = `${percent}% 1`;
    this.shown = percent;
  }
}

/** The instruments: the lap in one corner, and solver, speed, attitude, ride height and step time in another. */
export class DriveHud {
  private readonly lap = element('p', { class: 'caption' });
  private readonly lapTime = element('p', { class: 'lap-time' });
  private readonly lapBar = new Meter();
  private readonly best = element('dd');
  private readonly solver = element('p', { class: 'solver-badge' });
  private readonly speed = element('b');
  private readonly speedBar = new Meter();
  private readonly attitude = new AttitudeIndicator();
  private readonly height = element('dd');
  private readonly angles = element('dd');
  private readonly stepTime = element('dd');
  readonly root = element(
    'div',
    { class: 'hud' },
    element(
      'section',
      { class: 'glass lap', 'aria-label': 'Lap' },
      this.lap,
      this.lapTime,
      this.lapBar.root,
      readouts({ Best: this.best }),
    ),
    element(
      'section',
      { class: 'glass gauges', 'aria-label': 'Instruments' },
      this.attitude.root,
      element(
        'div',
        { class: 'pace' },
        this.solver,
        element('p', { class: 'speed' }, this.speed, ' m/s'),
        this.speedBar.root,
      ),
      readouts({ 'Ride height': this.height, 'Pitch, roll': this.angles, 'Step time': this.stepTime }),
    ),
  );

  /** `stepMilliseconds` is null when no solver is running. With `brief`, only what shows in motion is kept up. */
  show(session: HudReadings, stepMilliseconds: number | null, brief = false): void {
    const { speed, tuning, lapFault, place } = session;
    setAttribute(this.root, 'data-solver', session.solver);
    setText(this.speed, speed.toFixed(0));
    this.speedBar.show(speed / (tuning.topSpeed * tuning.boostFactor));

    const lap = `Lap ${session.laps + 1}${place ? ` · ${ordinal(place)}` : ''}`;
    setText(this.lap, lapFault ? LAP_FAULTS[lapFault].short : lap);
    this.lap.classList.toggle('void', Boolean(lapFault));
    setText(this.lapTime, formatLap(session.lapTime));
    this.lapBar.show(session.lapDistance / session.track.route.length);
    if (!brief) this.showDetails(session, stepMilliseconds);
  }

  private showDetails(session: HudReadings, stepMilliseconds: number | null): void {
    const { bestLap } = session;
    const { pitch, roll } = attitudeOf(frameRotation(session.frame));
    setText(this.solver, `${SOLVER_LABELS[session.solver]} solver`);
    this.attitude.set(pitch, roll);
    setText(this.angles, `${Math.round(pitch)}°, ${Math.round(roll)}°`.replaceAll('-', '−'));
    setText(this.height, session.airborne ? 'in the air' : `${session.rideHeight.toFixed(2)} m`);
    setText(this.stepTime, stepMilliseconds === null ? '–' : `${stepMilliseconds.toFixed(2)} ms`);
    setText(this.best, bestLap === null ? '–' : formatLap(bestLap));
  }
}
