/** The overlays, the shape that units move as, and what can be done with the whole map. */
import { FLAG_NAMES } from '../../crowd/rules/flags.js';
import { actionChip, group, toggleChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { command, heading, listField, note, onlyIf, titleOf } from '../panels/fields.js';
import type { CrowdCommands } from './crowd-actions.js';
import type { MapInPlay } from './map-in-play.js';
import { flagKey } from './overlay-key.js';
import type { Overlays } from './view/crowd-view.js';

const OVERLAYS: readonly (keyof Overlays)[] = ['circles', 'squares', 'flags', 'paths', 'labels'];

export function mapPage(map: MapInPlay, commands: CrowdCommands): Widget {
  const { editor } = map;
  const flags = group('page', 'Cell flags', [
    listField(
      'Flag shown',
      ['summary', ...FLAG_NAMES],
      () => map.view.flag ?? 'summary',
      (flag) => (map.view.flag = flag === 'summary' ? null : flag),
    ),
    group('choices', 'Colours of closed cells', flagKey(map)),
  ]);
  const switches = OVERLAYS.map((name) => toggleChip(commands[name], titleOf(name), () => map.view.overlays[name]));
  return group('page', 'Map', [
    heading('Overlays'),
    group('choices', 'Overlays', switches),
    onlyIf(() => map.view.overlays.flags, flags),
    heading('Movement'),
    listField(
      'Units move as',
      ['squares', 'circles'],
      () => editor.crowd.shape,
      (shape) => (editor.crowd.shape = shape),
    ),
    heading('Drive over it'),
    group('choices', 'Drive over the map', [
      command('Drive the board', () => map.drive('board')),
      command('Drive the ball', () => map.drive('ball')),
    ]),
    note('Buildings and unit squares become solid bodies. The map is here again when you come back.'),
    heading('File'),
    group('choices', 'File', [actionChip(commands.open, 'Open a map…'), actionChip(commands.save, 'Save the map')]),
    note('Saved maps and Moving AI .map files can be dropped on the page too.'),
  ]);
}
