/** The settings of the tool in hand. */
import { STRUCTURE_KIND_NAMES, UNIT_KIND_NAMES } from '../../crowd/rules/catalogue.js';
import { TERRAIN_KINDS } from '../../crowd/rules/terrain.js';
import { COLLISION_TYPES } from '../../crowd/rules/types.js';
import { checkNumber, MAX_OWNER } from '../../crowd/world/checks.js';
import { checkWholeNumber } from '../../core/checks.js';
import { keyName } from '../input/actions.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { listField, note, numberField, onlyIf } from '../panels/fields.js';
import { MAX_BRUSH_WIDTH, STROKES } from './brush.js';
import type { Editor } from './editor.js';
import { MAX_SQUAD } from './squad.js';
import { TOOL_HINTS } from './tools.js';
import type { Tool } from './tools.js';

function list<K extends string, T extends string>(label: string, values: readonly T[], holder: Record<K, T>, key: K) {
  return listField(
    label,
    values,
    () => holder[key],
    (value) => (holder[key] = value),
  );
}

export function toolPage(editor: Editor): Widget {
  const { settings } = editor;
  const { brush } = settings;
  const number = <K extends string>(label: string, holder: Record<K, number>, key: K, whole?: [number, number]) =>
    numberField(
      label,
      () => holder[key],
      (value) =>
        editor.attempt(() => {
          if (whole) checkWholeNumber(label, value, ...whole);
          else checkNumber(label, value, 0);
          holder[key] = value;
        }),
    );
  const section = (tool: Tool, ...fields: Widget[]): Widget =>
    onlyIf(() => settings.tool === tool, group('page', tool, fields));
  const owner = (): Widget => number('Player', settings, 'owner', [0, MAX_OWNER]);

  return group('page', 'Tool', [
    note(() => TOOL_HINTS[settings.tool]),
    section('cast', number('Radius', settings, 'radius'), number('Damage', settings, 'damage')),
    section(
      'place',
      list('Unit', UNIT_KIND_NAMES, settings, 'unit'),
      owner(),
      number('How many', settings, 'count', [1, MAX_SQUAD]),
    ),
    section('build', list('Structure', [...STRUCTURE_KIND_NAMES, 'item'], settings, 'structure'), owner()),
    section(
      'paint',
      list('Stroke', STROKES, brush, 'stroke'),
      onlyIf(() => brush.stroke !== 'terrain', list('Flag', COLLISION_TYPES, brush, 'flag')),
      onlyIf(() => brush.stroke === 'terrain', list('Terrain', TERRAIN_KINDS, brush, 'terrain')),
      number('Width in cells', brush, 'width', [1, MAX_BRUSH_WIDTH]),
      note('A closed flag stops that collision type. Closing blight spreads it, and “any” means every flag.'),
    ),
    note(
      () =>
        `Keys: ${['west', 'east', 'north', 'south'].map(keyName).join(' ')} move the view, ${keyName('use')} uses the tool at the sight, and ${keyName('send')} gives an order there.`,
    ),
    note('Touch: a tap with units selected gives an order. Two fingers move the view.'),
  ]);
}
