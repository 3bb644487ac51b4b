/** The overlays, the shape that units move as, and what can be done with the whole map. */
import { FLAG_NAMES } from '../../crowd/rules/flags.js';
import type { Overlay } from '../../crowd/scenarios/scenario.js';
import { group, toggleChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import type { CrowdCommands } from './crowd-actions.js';
import type { Editor } from './editor.js';
import { command, heading, listField, note, onlyIf, titleOf } from './fields.js';
import type { CrowdView } from './view/crowd-view.js';
import { FLAG_CSS, SUMMARY_FLAGS } from './view/flag-colors.js';

const OVERLAYS: readonly Overlay[] = ['circles', 'squares', 'flags', 'paths'];

export function mapPage(
  editor: Editor,
  view: () => CrowdView,
  commands: CrowdCommands,
  drive: (vehicle: 'ball' | 'board') => void,
): Widget {
  const legend = FLAG_NAMES.map((flag) =>
    onlyIf(() => (view().flag ? view().flag === flag : SUMMARY_FLAGS.includes(flag)), {
      root: element('span', { class: 'legend', style: `--color: ${FLAG_CSS[flag]}` }, flag),
      refresh() {},
    }),
  );
  const flags = group('page', 'Cell flags', [
    listField(
      'Flag shown',
      ['summary', ...FLAG_NAMES],
      () => view().flag ?? 'summary',
      (flag) => (view().flag = flag === 'summary' ? null : flag),
    ),
    group('choices', 'Colours of closed cells', legend),
  ]);
  const switches = OVERLAYS.map((name) => toggleChip(commands[name], titleOf(name), () => view().overlays[name]));
  return group('page', 'Map', [
    heading('Overlays'),
    group('choices', 'Overlays', switches),
    onlyIf(() => view().overlays.flags, flags),
    heading('Movement'),
    listField(
      'Units move as',
      ['squares', 'circles'],
      () => editor.crowd.mover.shape,
      (shape) => (editor.crowd.mover.shape = shape),
    ),
    heading('Drive over it'),
    group('choices', 'Drive over the map', [
      command('Drive the board', () => drive('board')),
      command('Drive the ball', () => drive('ball')),
    ]),
    note('Buildings and unit squares become solid bodies. This leaves the scene, so save the map first.'),
    heading('File'),
    group('choices', 'File', [
      command('Open a map…', () => commands.open.run?.()),
      command('Save the map', () => commands.save.run?.()),
    ]),
    note('Saved maps and Moving AI .map files can be dropped on the page too.'),
  ]);
}
