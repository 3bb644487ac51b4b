/** The editor's own controls, beside those that it shares with the crowd's panel. */
import { rounded } from '../../track/editing/edited-track.js';
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import { numberField } from '../panels/fields.js';
import type { TrackDocument } from './track-document.js';

/** A number of any sign. `get` gives null where the selected things differ. What is not a number is refused here. */
export function amount(
  work: TrackDocument,
  label: string,
  get: () => number | null,
  set: (value: number) => void,
): Widget {
  const read = (): number | null => {
    const value = get();
    return value === null ? null : rounded(value);
  };
  const field = numberField(label, read, (value) => {
    if (Number.isFinite(value)) set(value);
    else work.refusal = `${label} must be a number.`;
  });
  field.root.querySelector('input')?.removeAttribute('min');
  return field;
}

/** A field for each part of a vector. `set` is given the whole vector with one part changed. */
export function vectorFields<Vector extends readonly number[]>(
  work: TrackDocument,
  labels: readonly string[],
  get: () => Vector,
  set: (vector: Vector) => void,
): Widget[] {
  const withPart = (axis: number, value: number): Vector => Object.assign([...get()], get(), { [axis]: value });
  return labels.map((label, axis) =>
    amount(
      work,
      label,
      () => get()[axis],
      (value) => set(withPart(axis, value)),
    ),
  );
}

export function fieldRow(label: string, fields: readonly Widget[]): Widget {
  return group('field-row', label, fields);
}

export function part(title: string, widgets: readonly Widget[]): Widget {
  const made = group('editor-part', title, widgets);
  made.root.prepend(element('h3', {}, title));
  return made;
}

/** The one value that all have, or null. */
export function common<Value>(values: readonly Value[]): Value | null {
  return values.every((value) => value === values[0]) ? (values[0] ?? null) : null;
}
