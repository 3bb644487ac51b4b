/** The drawer in which a race is chosen, and a cup is begun or taken up again. */
import { CUP_TRACKS, cupTable, isOver, raceOf } from '../../../drive/race/cup.js';
import type { RaceOptions, Races } from '../../../drive/race/cup.js';
import { FIELDS, MAX_BOARDS, riderName } from '../../../drive/race/race-setup.js';
import type { Field } from '../../../drive/race/race-setup.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element } from '../../panels/dom.js';
import type { Drawer } from '../../panels/drawer.js';
import { choices, note, section } from '../sandbox/fields.js';
import type { RaceDirector } from './race-director.js';
import { ordinal } from './race-words.js';

const FIELD_LABELS: Readonly<Record<Field, string>> = { easy: 'Easy', medium: 'Medium', hard: 'Hard', mixed: 'Mixed' };
const LAPS = [1, 2, 3, 5, 10];

function describeCup({ cup }: Races): string {
  if (!cup) return `${CUP_TRACKS.length} tracks for points, with the choices above. It is remembered between races.`;
  const race = raceOf(cup.options);
  const table = cupTable(cup).map(({ rider, points }) => `${riderName(race, rider)} ${points}`);
  const stage = isOver(cup) ? 'Your last cup' : `After ${cup.places.length} of ${CUP_TRACKS.length}`;
  return `${stage}: ${table.join(', ')}.`;
}

function describeBest({ best }: Races): string {
  const places = FIELDS.flatMap((field) => (best[field] ? [`${ordinal(best[field])} against ${field} rivals`] : []));
  return places.length > 0 ? `Best of eight: ${places.join(', ')}.` : '';
}

export function racePanel(director: RaceDirector, drawer: Drawer): Widget {
  const option = <Key extends keyof RaceOptions>(
    label: string,
    key: Key,
    values: readonly RaceOptions[Key][],
    name: (value: RaceOptions[Key]) => string = String,
  ): Widget => {
    const chips = values.map((value) => ({
      label: name(value),
      choose: () => director.choose({ [key]: value }),
      chosen: () => director.races.options[key] === value,
    }));
    const made = choices(label, chips, 'choices segments');
    return { ...made, root: element('div', { class: 'race-option' }, element('span', {}, label), made.root) };
  };
  const starter = (label: string, start: () => void, shown: () => boolean = () => true): Widget => {
    const root = button('chip', [label], () => {
      drawer.open = false;
      start();
    });
    return { root, refresh: () => (root.hidden = !shown()) };
  };
  const unfinished = (): boolean => director.races.cup !== null && !isOver(director.races.cup);
  const counts = Array.from({ length: MAX_BOARDS }, (_, i) => i + 1);
  const sections = [
    section('Single race', [
      option('Players', 'players', [1, 2]),
      option('Boards', 'boards', counts),
      option('Rivals', 'rivals', FIELDS, (field) => FIELD_LABELS[field]),
      option('Laps', 'laps', LAPS),
      note(() => (director.races.options.players > 1 ? 'Player 2 has the arrow keys, or the last gamepad.' : '')),
      starter('Race on this track', () => director.start()),
    ]),
    section('Cup', [
      note(() => describeCup(director.races)),
      note(() => describeBest(director.races)),
      starter('Go on with the cup', () => director.continueCup(), unfinished),
      starter('Start a new cup', () => director.startCup()),
    ]),
  ];
  drawer.body.append(...sections.map(({ root }) => root));
  return { root: drawer.root, refresh: () => drawer.open && sections.forEach((each) => each.refresh()) };
}
