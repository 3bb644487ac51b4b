/** Races in the driving scene: the way in, the second person's keys, and all that is shown of one. */
import { cupTable } from '../../../drive/race/cup.js';
import { standingsOf } from '../../../drive/race/race-rules.js';
import { raceTime, riderName } from '../../../drive/race/race-setup.js';
import { isWrongWay } from '../../../drive/laps/route-progress.js';
import type { Action } from '../../input/actions.js';
import { group, toggleChip } from '../../panels/action-buttons.js';
import { element, setAttribute } from '../../panels/dom.js';
import { Drawer } from '../../panels/drawer.js';
import type { DriveExtension, DriveParts } from '../drive-extension.js';
import { Minimap } from './minimap.js';
import { raceAnnouncer } from './race-announcer.js';
import { RaceDirector } from './race-director.js';
import { PersonHud, StandingsList } from './race-hud.js';
import { racePanel } from './race-panel.js';
import { RaceResults } from './race-results.js';
import './race.css';

/** In seconds. Enter also jumps and boosts, so a press just after the finish must not skip the result. */
const READING_TIME = 1;

function raceActions(director: RaceDirector, drawer: Drawer, { host, context }: DriveParts) {
  const group = 'Race';
  const unlessAway = (act: () => void) => (): void =>
    host.subScene ? context.notices.flash('Go back to driving to start a race.') : act();
  const toggle = unlessAway(() => (director.race ? director.leave() : director.start()));
  return {
    toggle: { id: 'race', label: 'Race', group, keys: ['Digit7'], run: toggle },
    panel: {
      id: 'racePanel',
      label: 'Race options and cup',
      group,
      keys: ['Digit9'],
      run: unlessAway(() => (drawer.open = !drawer.open)),
    },
    next: {
      id: 'nextRace',
      label: 'Next race',
      group,
      keys: ['Enter'],
      pad: ['Y'],
      when: () => director.race !== null && director.sinceFinish >= READING_TIME,
      run: () => director.next(),
    },
    // A gamepad has no button to spare while driving.
    byPad: {
      id: 'raceByPad',
      label: 'Race, while paused',
      group,
      keys: [],
      pad: ['RB'],
      when: () => context.playback.paused && !host.subScene,
      run() {
        toggle();
        context.playback.paused = false;
      },
    },
  } satisfies Record<string, Action>;
}

function raceState(director: RaceDirector, { host: { session } }: DriveParts): Record<string, unknown> | null {
  const { race, cup, round } = director;
  if (!race) return null;
  const standings = standingsOf(session).map(({ rider, place, gap, finishTime }) => {
    const { laps, respawns, frame, speed, lapDistance } = session.riders[rider];
    const wrongWay = isWrongWay(session.track.route, frame, lapDistance);
    const position = [...frame.position];
    return { name: riderName(race, rider), place, gap, laps, seconds: finishTime, respawns, position, speed, wrongWay };
  });
  const table = cup && cupTable(cup).map(({ rider, points }) => ({ name: riderName(race, rider), points }));
  return {
    phase: director.phase,
    time: raceTime(session.steps),
    laps: race.laps,
    standings,
    cup: round === null ? null : { round: round + 1, table },
  };
}

export function raceTool(parts: DriveParts): DriveExtension {
  const { context, host } = parts;
  const director = new RaceDirector(parts);
  const drawer = new Drawer('Race');
  const actions = raceActions(director, drawer, parts);
  const announce = raceAnnouncer(context.notices);
  const panel = racePanel(director, drawer);
  const people = [new PersonHud(0), new PersonHud(1)];
  const [minimap, list] = [new Minimap(), new StandingsList()];
  const results = new RaceResults(director, actions.next, actions.toggle);
  const hud = element('div', { class: 'race' }, ...people.map(({ root }) => root), minimap.root, results.root);
  const optionsChip = toggleChip(actions.panel, 'Options', () => drawer.open);
  optionsChip.root.append(element('span', { class: 'and-cup' }, 'and cup'));
  const chips = group('race-chips', 'Race', [
    toggleChip(actions.toggle, 'Race', () => director.race !== null),
    optionsChip,
  ]);
  const card = element('div', { class: 'race-column' }, chips.root, list.root);

  function showRace(): void {
    const { race, phase } = director;
    const { session, run } = host;
    hud.hidden = !race;
    if (!race) return;
    const standings = standingsOf(session);
    setAttribute(hud, 'data-people', String(Math.max(1, race.people)));
    setAttribute(hud, 'data-solver', session.solver);
    people.forEach((person, i) => {
      person.root.hidden = i >= Math.max(1, race.people);
      if (!person.root.hidden) person.show(session, race, standings);
    });
    minimap.show(session);
    results.root.hidden = phase !== 'finished' || run.scrubbing || drawer.open;
    if (!results.root.hidden) results.show(session, race, standings);
  }

  return {
    actions: Object.values(actions),
    card: {
      root: card,
      refresh() {
        card.hidden = host.subScene !== null;
        chips.refresh();
        const { race } = director;
        list.root.hidden = !race;
        setAttribute(list.root, 'data-solver', host.session.solver);
        if (race) list.show(race, standingsOf(host.session));
      },
    },
    overlay: {
      root: element('div', {}, hud, panel.root),
      refresh() {
        showRace();
        panel.refresh();
      },
    },
    // The countdown waits while the race is being chosen.
    step: () => drawer.open && director.race !== null && director.phase === 'countdown',
    afterStep() {
      if (!director.race) return;
      director.afterStep();
      announce(host.session);
    },
    state: () => ({ race: raceState(director, parts) }),
  };
}
