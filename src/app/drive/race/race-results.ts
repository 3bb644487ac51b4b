/** How a race came out, with the cup's table if it was a round of one, and what to do next. */
import type { DriveReadings } from '../../../drive/drive-readings.js';
import { CUP_TRACKS, cupTable, isOver } from '../../../drive/race/cup.js';
import type { Cup } from '../../../drive/race/cup.js';
import { riderName } from '../../../drive/race/race-setup.js';
import type { RaceSetup } from '../../../drive/race/race-setup.js';
import type { Standing } from '../../../drive/race/standings.js';
import type { Action } from '../../input/actions.js';
import { describe, shortcutCap } from '../../panels/action-buttons.js';
import { button, element, setText } from '../../panels/dom.js';
import { formatLap } from '../lap-format.js';
import type { RaceDirector } from './race-director.js';
import { ordinal, riderTag } from './race-words.js';

/** `order` is the riders, the winner first. */
function verdict(race: RaceSetup, order: readonly number[], what: string): string {
  const best = order.findIndex((rider) => rider < race.people);
  if (race.people !== 1) return `${riderName(race, order[0])} wins ${what}`;
  return best === 0 ? `You win ${what}!` : `${ordinal(best + 1)} in ${what}`;
}

function row(tag: 'td' | 'th', cells: readonly (string | HTMLElement)[]): HTMLElement {
  return element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
}

function resultRows(
  drive: DriveReadings,
  race: RaceSetup,
  standings: readonly Standing[],
  cup: Cup | null,
): HTMLElement[] {
  const table = cup && cupTable(cup);
  const rows = standings.map(({ rider, place, gap, finishTime }) => {
    const laps = drive.riders[rider].lapTimes.slice(0, race.laps);
    const time = finishTime === null ? 'racing' : place === 1 ? formatLap(finishTime) : `+${gap.toFixed(2)}`;
    const inCup = table?.findIndex((entry) => entry.rider === rider) ?? 0;
    const made = row('td', [
      ordinal(place),
      riderTag(rider, riderName(race, rider)),
      time,
      laps.length > 0 ? formatLap(Math.min(...laps)) : '–',
      ...(table ? [`${table[inCup].points} (${ordinal(inCup + 1)})`] : []),
    ]);
    made.classList.toggle('person', rider < race.people);
    return made;
  });
  return [row('th', ['Place', 'Rider', 'Time', 'Best lap', ...(table ? ['Cup'] : [])]), ...rows];
}

export class RaceResults {
  private readonly course = element('p', { class: 'course' });
  private readonly heading = element('h2');
  private readonly table = element('table');
  private readonly nextLabel = element('span');
  private shown = '';
  readonly root: HTMLElement;

  constructor(
    private readonly director: RaceDirector,
    next: Action,
    leave: Action,
  ) {
    const go = button('chip again', [shortcutCap(next), this.nextLabel], () => director.next());
    describe(go, next);
    const free = button('chip', [shortcutCap(leave), 'Free drive'], () => director.leave());
    this.root = element(
      'section',
      { class: 'result-sheet race-results', 'aria-label': 'Race result' },
      element('header', { role: 'status' }, this.course, this.heading),
      element('div', { class: 'next' }, go, free),
      this.table,
    );
  }

  show(drive: DriveReadings, race: RaceSetup, standings: readonly Standing[]): void {
    const { cup, round } = this.director;
    const key = JSON.stringify([standings.map(({ rider, finishTime }) => [rider, finishTime]), cup]);
    if (key === this.shown) return;
    this.shown = key;
    const stage = round === null ? '' : ` · Cup, race ${round + 1} of ${CUP_TRACKS.length}`;
    const [order, what] = cup && isOver(cup) ? [cupTable(cup), 'the cup'] : [standings, 'the race'];
    setText(this.course, `${drive.track.title}${stage}`);
    setText(
      this.heading,
      verdict(
        race,
        order.map(({ rider }) => rider),
        what,
      ),
    );
    setText(this.nextLabel, cup && !isOver(cup) ? 'Next race' : 'Race again');
    this.table.replaceChildren(...resultRows(drive, race, standings, cup));
  }
}
