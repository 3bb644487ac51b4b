/** What is read while racing: each person's place, lap and gaps, the countdown and warnings, and the standings. */
import type { DriveReadings } from '../../../drive/drive-readings.js';
import { isWrongWay } from '../../../drive/laps/route-progress.js';
import { raceTime, riderName } from '../../../drive/race/race-setup.js';
import type { RaceSetup } from '../../../drive/race/race-setup.js';
import type { Standing } from '../../../drive/race/standings.js';
import { element, setAttribute, setText } from '../../panels/dom.js';
import { formatLap } from '../lap-format.js';
import { formatInterval, ordinal, riderTag } from './race-words.js';

/** In seconds: how long "Go" stays, and the word on the last lap. */
const [GO_TIME, LAST_LAP_TIME] = [0.7, 1.5];

/** The word for the middle of a person's view, and whether it is a warning. */
function callFor(drive: DriveReadings, race: RaceSetup, rider: number): [text: string, alarm: boolean] {
  const { frame, lapDistance, airborne, laps, lapTime, stats } = drive.riders[rider];
  const time = raceTime(drive.steps);
  if (time < GO_TIME) return [time < 0 ? String(Math.ceil(-time)) : 'Go', false];
  if (stats.progress.finishTime !== null) return ['', false];
  if (!airborne && isWrongWay(drive.track.route, frame, lapDistance)) return ['Wrong way', true];
  return [laps > 0 && laps === race.laps - 1 && lapTime < LAST_LAP_TIME ? 'Last lap' : '', false];
}

/** It covers one person's share of the view. */
export class PersonHud {
  private readonly place = element('b');
  private readonly field = element('span');
  private readonly lap = element('p', { class: 'caption' });
  private readonly time = element('p', { class: 'race-time' });
  private readonly speed = element('p', { class: 'race-speed' });
  private readonly gaps = [element('p', { class: 'race-gap' }), element('p', { class: 'race-gap' })];
  private readonly call = element('p', { class: 'race-call', role: 'status' });
  readonly root: HTMLElement;

  constructor(private readonly rider: number) {
    const place = element('p', { class: 'race-place' }, this.place, this.field);
    const attributes = { class: 'glass race-card', 'aria-label': rider === 0 ? 'Place' : 'Place of player 2' };
    const card = element('section', attributes, place, this.lap, this.time, ...this.gaps, this.speed);
    this.root = element('div', { class: 'race-person hud' }, card, this.call);
  }

  show(drive: DriveReadings, race: RaceSetup, standings: readonly Standing[]): void {
    const { laps, speed } = drive.riders[this.rider];
    const index = standings.findIndex(({ rider }) => rider === this.rider);
    const own = standings[index];
    setText(this.place, ordinal(own.place));
    setText(this.field, ` / ${standings.length}`);
    setText(this.lap, own.finishTime === null ? `Lap ${laps + 1} / ${race.laps}` : 'Finished');
    setText(this.time, formatLap(own.finishTime ?? Math.max(0, raceTime(drive.steps))));
    setText(this.speed, race.people > 1 ? `${speed.toFixed(0)} m/s` : '');
    const started = raceTime(drive.steps) > 0;
    const [ahead, behind] = [index - 1, index + 1].map((i) => (started && i >= 0 ? standings.at(i) : undefined));
    setText(this.gaps[0], ahead ? `${formatInterval(own.interval)} ${riderName(race, ahead.rider)}` : '');
    setText(this.gaps[1], behind ? `${formatInterval(behind.interval, '−')} ${riderName(race, behind.rider)}` : '');
    const [text, alarm] = callFor(drive, race, this.rider);
    setText(this.call, text);
    setAttribute(this.call, 'data-kind', alarm ? 'alarm' : text.length > 2 ? 'words' : 'count');
  }
}

/** Every board in order, with its gap to the leader. */
export class StandingsList {
  readonly root = element('ol', { class: 'glass standings', 'aria-label': 'Standings' });
  private order = '';
  private gaps: HTMLElement[] = [];

  show(race: RaceSetup, standings: readonly Standing[]): void {
    const names = standings.map(({ rider }) => riderName(race, rider));
    if (names.join() !== this.order) {
      this.order = names.join();
      this.gaps = standings.map(() => element('span'));
      const rows = standings.map(({ rider }, i) => element('li', {}, riderTag(rider, names[i]), this.gaps[i]));
      this.root.replaceChildren(...rows);
    }
    standings.forEach(({ gap }, i) => setText(this.gaps[i], gap > 0 ? formatInterval(gap) : ''));
  }
}
