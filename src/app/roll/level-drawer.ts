/** The drawer that makes, saves and loads levels. */
import { LEVEL_LIMITS } from '../../runner/levels/level-options.js';
import { PIECE_LIMITS } from '../../runner/music/synth/arrangement.js';
import { actionChip, group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import type { LevelSource } from './level-source.js';
import type { RollCommands } from './roll-actions.js';

/** The length slider's end. The address and a song can ask for more. */
const MOST_BEATS = 600;
/** A shuffled seed is short enough to read out. */
const SHUFFLED_SEEDS = 100_000;

interface Dial {
  readonly label: string;
  readonly range: readonly [min: number, max: number, step: number];
  readonly format: (value: number) => string;
  readonly read: () => number;
  readonly write: (value: number) => void;
}

/** It writes when it is let go, as each change makes a new level and perhaps new music. */
function dial({ label, range: [min, max, step], format, read, write }: Dial): Widget {
  const input = element('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}`, 'aria-label': label });
  const shown = element('span', { 'aria-hidden': 'true' });
  let known = NaN;
  const show = (value: number): void => {
    setText(shown, format(value));
    setAttribute(input, 'aria-valuetext', format(value));
  };
  input.addEventListener('input', () => show(input.valueAsNumber));
  input.addEventListener('change', () => {
    known = NaN;
    write(input.valueAsNumber);
  });
  return {
    root: element('label', { class: 'level-row' }, label, input, shown),
    refresh() {
      if (known !== read()) show((input.valueAsNumber = known = read()));
    },
  };
}

function seedField(source: LevelSource): Widget {
  const [min, max] = LEVEL_LIMITS.seed;
  const input = element('input', { type: 'number', min: `${min}`, max: `${max}`, required: '', 'aria-label': 'Seed' });
  input.addEventListener('change', () => {
    if (!input.reportValidity()) return;
    source.change({ seed: input.valueAsNumber });
  });
  // The keys go back to the game once the seed is entered.
  input.addEventListener('keyup', ({ key }) => key === 'Enter' && input.validity.valid && input.blur());
  const shuffle = button('chip', ['Shuffle'], () =>
    source.change({ seed: Math.floor(Math.random() * SHUFFLED_SEEDS) }),
  );
  return {
    root: element('div', { class: 'level-row' }, 'Seed', input, shuffle),
    refresh() {
      if (document.activeElement !== input) input.valueAsNumber = source.recipe.seed;
    },
  };
}

export function levelDrawer(source: LevelSource, commands: RollCommands): Widget & { readonly drawer: Drawer } {
  const drawer = new Drawer('Level');
  const fields = group('level-fields', 'Recipe', [
    seedField(source),
    dial({
      label: 'Difficulty',
      range: [...LEVEL_LIMITS.difficulty, 0.05],
      format: (value) => `${Math.round(100 * value)}%`,
      read: () => source.recipe.difficulty,
      write: (difficulty) => source.change({ difficulty }),
    }),
    dial({
      label: 'Speed',
      range: [...LEVEL_LIMITS.speed, 0.5],
      format: (value) => `${value.toFixed(1)} m/s`,
      read: () => source.recipe.speed,
      write: (speed) => source.change({ speed }),
    }),
    dial({
      label: 'Tempo',
      range: [PIECE_LIMITS.minBpm, PIECE_LIMITS.maxBpm, 1],
      format: (value) => `${Math.round(value)} BPM`,
      read: () => source.song.bpm,
      write: (bpm) => source.changeSong({ bpm }),
    }),
    dial({
      label: 'Length',
      range: [PIECE_LIMITS.minBeats, MOST_BEATS, 4],
      format: (value) => `${value} beats`,
      read: () => source.level.beats.length,
      write: (beatCount) => source.changeSong({ beatCount }),
    }),
  ]);
  const files = element(
    'div',
    { class: 'choices' },
    actionChip(commands.save, 'Save level').root,
    actionChip(commands.open, 'Open…').root,
  );
  const note = 'Drop a level or a song anywhere on the page. Tempo and length choose a built-in piece.';
  drawer.body.append(fields.root, files, element('p', { class: 'note' }, note));
  return { drawer, root: drawer.root, refresh: () => drawer.open && fields.refresh() };
}
