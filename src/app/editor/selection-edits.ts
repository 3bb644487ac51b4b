/** Moving, turning and widening whatever is selected. The gizmo and the keys both come here. */
import * as quat from '../../core/math/quat.js';
import { clamp, radians } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import { movePoints } from '../../track/editing/course-points.js';
import { rounded, roundedVector } from '../../track/editing/edited-track.js';
import type { EditedTrack } from '../../track/editing/edited-track.js';
import { changePad, changeProp, itemDistance, selectedIndices, slideItem } from '../../track/editing/items.js';
import type { Selection } from '../../track/editing/items.js';
import { reshapePoints, rollPoints } from '../../track/editing/point-shapes.js';
import { propRotation, withRotation } from '../../track/editing/props.js';
import type { TrackFile } from '../../track/track-file.js';

/** In metres, as a file allows. A drag stops at them, where a typed number is refused. */
const ROAD_WIDTHS = [2, 120] as const;

/** For points and props, which are free in space. */
export function shifted(edited: EditedTrack, selection: Selection, shift: Vec3, reach: number): TrackFile {
  if (selection.kind === 'point') return movePoints(edited, selectedIndices(selection), shift, reach);
  return changeProp(edited.file, selection.index, (prop) => ({
    ...prop,
    position: roundedVector(vec3.add(prop.position, shift)),
  }));
}

/** For pads and checkpoints, which keep to the route. In metres. */
export function slid(edited: EditedTrack, selection: Selection, ahead: number, right: number): TrackFile {
  const { kind, index } = selection;
  if (ahead !== 0) return slideItem(edited, selection, (itemDistance(edited, selection) ?? 0) + ahead);
  if (kind !== 'pad') return edited.file;
  return changePad(edited.file, index, { offset: rounded(edited.boostPads[index].offset + right) });
}

/** In degrees. Points roll about the road, and a prop turns about its own upright. */
export function turned({ file }: EditedTrack, selection: Selection, angle: number): TrackFile {
  if (selection.kind === 'point') return rollPoints(file, selectedIndices(selection), (roll) => roll + angle);
  if (selection.kind !== 'prop') throw new InputError(`A ${selection.kind} turns with the road.`);
  const turn = quat.fromAxisAngle(vec3.Y, -radians(angle));
  return changeProp(file, selection.index, (prop) => withRotation(prop, quat.multiply(propRotation(prop), turn)));
}

export function widened({ file, boostPads }: EditedTrack, selection: Selection, metres: number): TrackFile {
  const { kind, index } = selection;
  if (kind === 'pad') return changePad(file, index, { width: rounded(boostPads[index].width + metres) });
  if (kind !== 'point') throw new InputError(`Only points and pads can be widened, not a ${kind}.`);
  return reshapePoints(file, selectedIndices(selection), ({ width }) => ({
    width: clamp(rounded(width + metres), ...ROAD_WIDTHS),
  }));
}
