/** The inspector: what is set on the selected units, and what the rules derive from it. */
import { UNIT_KIND_NAMES, UNIT_KINDS } from '../../crowd/rules/catalogue.js';
import { flagNames } from '../../crowd/rules/flags.js';
import { ABILITIES } from '../../crowd/rules/special-cases.js';
import { COLLISION_TYPES, MOVEMENT_TYPES } from '../../crowd/rules/types.js';
import { swims } from '../../crowd/world/surface.js';
import type { Unit, UnitSettings } from '../../crowd/world/unit.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, readouts, setText } from '../panels/dom.js';
import { heading, listField, note, numberField, onlyIf, titleOf, toggle } from '../panels/fields.js';
import type { Editor } from './editor.js';
import { shared } from './selection.js';

const listFlags = (mask: number): string => flagNames(mask).join(', ') || 'nothing';

const DERIVED: Readonly<Record<string, (unit: Unit) => string>> = {
  'Attack circle': ({ collisionSize }) => `radius ${collisionSize}`,
  'Pathing square': ({ side, shift }) => `${side}, ${shift === 0 ? 'not shifted' : `shifted (${shift}, ${shift})`}`,
  'Movement type': ({ movement }) => titleOf(movement),
  'Pathing type': ({ pathing }) => titleOf(pathing),
  'Collision type': ({ collision }) => titleOf(collision),
  'Stopped by': ({ stoppedBy }) => listFlags(stoppedBy),
  Blocks: ({ blocks }) => listFlags(blocks),
};

export function unitPage(editor: Editor): Widget {
  let units: readonly Unit[] = [];
  const common = <K extends keyof UnitSettings>(key: K): Unit[K] | null => shared(units, (unit) => unit[key]);
  const number = (label: string, key: 'collisionSize' | 'speed' | 'baseHeight' | 'owner'): Widget =>
    numberField(
      label,
      () => common(key),
      (value) => editor.change({ [key]: value }),
    );
  const flag = (label: string, key: (typeof ABILITIES)[number] | 'submerged'): Widget =>
    toggle(
      label,
      () => common(key),
      (on) => editor.change({ [key]: on }),
    );
  const values = Object.fromEntries(Object.keys(DERIVED).map((label) => [label, element('dd')]));
  const derived: Widget = {
    root: readouts(values),
    refresh() {
      for (const [label, read] of Object.entries(DERIVED)) setText(values[label], shared(units, read) ?? 'Mixed');
    },
  };

  const details = group('page', 'Selected units', [
    derived,
    heading('Settings'),
    number('Collision size', 'collisionSize'),
    listField(
      'Movement',
      MOVEMENT_TYPES,
      () => common('baseMovement'),
      (baseMovement) => editor.change({ baseMovement }),
    ),
    listField(
      'Collision',
      ['from-movement', ...COLLISION_TYPES],
      () => shared(units, (unit) => unit.baseCollision ?? 'from-movement'),
      (type) => editor.change({ baseCollision: type === 'from-movement' ? null : type }),
    ),
    group('choices', 'Abilities', [
      ...ABILITIES.map((ability) => flag(titleOf(ability), ability)),
      onlyIf(() => units.every((unit) => swims(editor.world, unit)), flag('Submerge', 'submerged')),
    ]),
    listField(
      'Turn into',
      UNIT_KIND_NAMES,
      () => common('kind'),
      (kind) => editor.change({ kind }),
    ),
    number('Speed', 'speed'),
    number('Height', 'baseHeight'),
    number('Player', 'owner'),
  ]);
  const page = group('page', 'Units', [note(() => summary(units)), onlyIf(() => units.length > 0, details)]);
  return {
    root: page.root,
    refresh() {
      ({ units } = editor.selection);
      page.refresh();
    },
  };
}

function summary(units: readonly Unit[]): string {
  if (units.length === 0)
    return 'Select units to see their circle, square and types, and to change them. [ and ] select them one by one.';
  if (units.length > 1) return `${units.length.toLocaleString('en-US')} units selected`;
  const [{ kind, id, x, y, health }] = units;
  const { label, maxHealth } = UNIT_KINDS[kind];
  return `${label} ${id} at (${Math.round(x)}, ${Math.round(y)}), health ${Math.ceil(health)} of ${maxHealth}`;
}
