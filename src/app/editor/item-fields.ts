/** The panel's fields for a selected pad, checkpoint or prop. */
import * as vec3 from '../../core/math/vec3.js';
import { changePad, changeProp, itemDistance, slideItem } from '../../track/editing/items.js';
import { resizeProp } from '../../track/editing/props.js';
import type { Prop } from '../../track/editing/props.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { note, onlyIf, toggle } from '../panels/fields.js';
import { amount, fieldRow, part, vectorFields } from './editor-fields.js';
import type { TrackDocument } from './track-document.js';

const indexOf = ({ selection }: TrackDocument): number => selection?.index ?? 0;

function distanceField(work: TrackDocument): Widget {
  const slide = (distance: number): void => {
    const { selection } = work;
    if (selection) work.apply('Move', (edited) => slideItem(edited, selection, distance));
  };
  return amount(work, 'From the start (m)', () => work.selection && itemDistance(work.edited, work.selection), slide);
}

export function padFields(work: TrackDocument): Widget {
  const number = (label: string, key: 'offset' | 'width' | 'length'): Widget =>
    amount(
      work,
      label,
      () => work.edited.boostPads[indexOf(work)][key],
      (value) => work.apply(`Set ${key}`, ({ file }) => changePad(file, indexOf(work), { [key]: value })),
    );
  return part('Boost pad', [
    fieldRow('Place', [distanceField(work), number('To the right (m)', 'offset')]),
    fieldRow('Size', [number('Width (m)', 'width'), number('Length (m)', 'length')]),
  ]);
}

export function checkpointFields(work: TrackDocument): Widget {
  return part('Checkpoint', [
    fieldRow('Place', [distanceField(work)]),
    note('A track with no checkpoints of its own is given evenly spaced ones.'),
  ]);
}

export function propFields(work: TrackDocument): Widget {
  const prop = (): Prop => work.edited.file.props[indexOf(work)];
  const change = (label: string, changed: Prop): void =>
    void work.apply(label, ({ file }) => changeProp(file, indexOf(work), () => changed));
  const resize = (shape: Prop['shape']): void => change('Resize', resizeProp(prop(), shape));
  const dimension = (label: string, key: 'radius' | 'halfHeight'): Widget => {
    const read = (): number | null => {
      const sizes: { readonly type: string } & Partial<Record<typeof key, number>> = prop().shape;
      return sizes[key] ?? null;
    };
    return onlyIf(
      () => read() !== null,
      amount(work, label, read, (value) => resize({ ...prop().shape, [key]: value })),
    );
  };
  const sides = vectorFields(
    work,
    ['Width (m)', 'Height (m)', 'Length (m)'],
    () => {
      const { shape } = prop();
      return shape.type === 'box' ? vec3.scale(shape.halfExtents, 2) : vec3.ZERO;
    },
    (size) => resize({ type: 'box', halfExtents: vec3.scale(size, 0.5) }),
  );
  const isFixed = (): boolean => prop().motion === 'static';
  const mass = amount(
    work,
    'Mass (kg)',
    () => prop().mass ?? null,
    (kg) => change('Set mass', { ...prop(), mass: kg }),
  );
  mass.root.querySelector('input')?.setAttribute('placeholder', 'Default');
  const fix = (fixed: boolean): void => change('Set motion', { ...prop(), motion: fixed ? 'static' : 'dynamic' });
  return part('Prop', [
    fieldRow(
      'Position',
      vectorFields(
        work,
        ['X', 'Y', 'Z'],
        () => prop().position,
        (position) => change('Move', { ...prop(), position }),
      ),
    ),
    onlyIf(() => prop().shape.type === 'box', fieldRow('Size', sides)),
    fieldRow('Body', [
      dimension('Radius (m)', 'radius'),
      dimension('Half height (m)', 'halfHeight'),
      onlyIf(() => !isFixed(), mass),
    ]),
    group('choices', 'Motion', [toggle('Fixed in place', isFixed, fix)]),
  ]);
}
