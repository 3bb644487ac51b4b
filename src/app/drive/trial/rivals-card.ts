/** The card under the clock: medal times, the ghost, and why a lap cannot set a best. */
import { MEDALS } from '../../../drive/trial/medals.js';
import { valueChip } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element, setText } from '../../panels/dom.js';
import { pickFiles } from '../../shell/file-drop.js';
import type { MedalStatus } from './rivals.js';
import type { TrialActions } from './trial-actions.js';
import { formatTime, helpedBy, MEDAL_LABELS } from './trial-words.js';
import type { Trial } from './trial.js';

const STATUS_WORDS: Readonly<Record<MedalStatus, string>> = {
  working: 'The autopilot is setting the medal times…',
  ready: '',
  unable: 'The autopilot cannot lap this track in this vehicle, so there are no medals.',
  failed: 'The medal times could not be worked out.',
  'no-file': 'A model has no track file, so it has no medals and keeps no best lap.',
};

/** Those that the best lap has won are filled in. */
export function medalList({ rivals }: Trial): Widget {
  const rows = MEDALS.map((medal) => {
    const time = element('dd');
    return { medal, time, row: element('div', { class: medal }, element('dt', {}, MEDAL_LABELS[medal]), time) };
  });
  const list = element('dl', { class: 'medals' }, ...rows.map(({ row }) => row));
  const status = element('p', { class: 'note' });
  return {
    root: element('div', {}, list, status),
    refresh() {
      const { medals, best, medalStatus } = rivals;
      setText(status, STATUS_WORDS[medalStatus]);
      list.hidden = !medals;
      if (!medals) return;
      for (const { medal, time, row } of rows) {
        setText(time, formatTime(medals[medal]));
        row.classList.toggle('won', best !== null && best.time <= medals[medal]);
      }
    },
  };
}

export function rivalChoices(trial: Trial, actions: TrialActions): Widget {
  const { rivals } = trial;
  const ghost = valueChip(actions.ghost, 'Ghost', () => rivals.ghostName);
  const race = button('chip', ['Race a friend…'], () => pickFiles('.json', ([file]) => void trial.raceFile(file)));
  race.title = 'Open a recording, or drop one on the page';
  const send = button('chip', ['Export best'], () => void rivals.exportBest());
  send.title = 'Save your best lap as a recording, for a friend to race';
  const standard = button('chip', ['Use standard settings'], () => trial.useStandard());
  standard.title = 'Put tuning, gravity and materials back, and start again';
  return {
    root: element('div', { class: 'choices' }, standard, ghost.root, race, send),
    refresh() {
      ghost.refresh();
      send.hidden = !rivals.canExport;
      standard.hidden = trial.standard;
    },
  };
}

export function rivalsCard(trial: Trial, actions: TrialActions): Widget {
  const widgets = [medalList(trial), rivalChoices(trial, actions)];
  const helped = element('p', { class: 'helped', role: 'status' });
  const details = element('div', { class: 'details' }, ...widgets.map(({ root }) => root));
  const root = element('section', { class: 'glass trial-card', 'aria-label': 'Rivals' }, helped, details);
  return {
    root,
    refresh() {
      root.hidden = !trial.active || trial.phase === 'finished';
      if (root.hidden) return;
      const aids = trial.attempt?.aids ?? [];
      setText(helped, aids.length > 0 ? `${helpedBy(aids)}: this lap sets no best.` : '');
      for (const widget of widgets) widget.refresh();
    },
  };
}
