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

/** The instruments: the lap in one corner, and solver, speed, attitude, ride height and step time in another. */
export class DriveHud {
  private readonly lap = element('p', { class: 'caption' });
  private readonly lapTime = element('p', { class: 'lap-time' });
  private readonly lapBar = element('i');
  private readonly best = element('dd');
  private readonly solver = element('p', { class: 'solver-badge' });
  private readonly speed = element('b');
  private readonly speedBar = element('i');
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
      element('div', { class: 'meter' }, this.lapBar),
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
        element('div', { class: 'meter' }, this.speedBar),
      ),
      readouts({ 'Ride height': this.height, 'Pitch, roll': this.angles, 'Step time': this.stepTime }),
    ),
  );

  /** `stepMilliseconds` is null when no solver is running. */
  show(session: HudReadings, stepMilliseconds: number | null): void {
    const { speed, tuning, bestLap, lapFault, place } = session;
    setAttribute(this.root, 'data-solver', session.solver);
    setText(this.solver, `${SOLVER_LABELS[session.solver]} solver`);
    setText(this.speed, speed.toFixed(0));
    this.speedBar.style.scale = `${speed / (tuning.topSpeed * tuning.boostFactor)} 1`;

    const { pitch, roll } = attitudeOf(frameRotation(session.frame));
    this.attitude.set(pitch, roll);
    setText(this.angles, `${Math.round(pitch)}°, ${Math.round(roll)}°`.replaceAll('-', '−'));
    setText(this.height, session.airborne ? 'in the air' : `${session.rideHeight.toFixed(2)} m`);
    setText(this.stepTime, stepMilliseconds === null ? '–' : `${stepMilliseconds.toFixed(2)} ms`);

    const lap = `Lap ${session.laps + 1}${place ? ` · ${ordinal(place)}` : ''}`;
    setText(this.lap, lapFault ? LAP_FAULTS[lapFault].short : lap);
    this.lap.classList.toggle('void', Boolean(lapFault));
    setText(this.lapTime, formatLap(session.lapTime));
    setText(this.best, bestLap === null ? '–' : formatLap(bestLap));
    this.lapBar.style.scale = `${Math.max(0, session.lapDistance / session.track.route.length)} 1`;
  }
}
