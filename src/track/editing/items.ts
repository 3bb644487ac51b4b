/** The four kinds of thing that can be selected, and the edits that all of them have: add, move and delete. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { distanceOfPlace, placeOfDistance } from '../places.js';
import type { StoredBoostPad, StoredCheckpoint, TrackFile } from '../track-file.js';
import { isDangling } from '../prop-motion.js';
import { MAX_PAD_OFFSET } from '../track-file.js';
import { addPoint, deletePoints, pointCount, pointPositions } from './course-points.js';
import { rounded } from './edited-track.js';
import type { EditedTrack } from './edited-track.js';
import { newProp, standProp } from './props.js';
import type { Prop, PropKind } from './props.js';
import type { TrackSpot } from './surface-hit.js';

export const ITEM_KINDS = ['point', 'pad', 'checkpoint', 'prop'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export interface Selection {
  readonly kind: ItemKind;
  /** In the file's list of that kind. */
  readonly index: number;
  /** The other end of a stretch of points, before or after `index`. */
  readonly through?: number;
}

export interface Edit {
  readonly file: TrackFile;
  /** Left out, the selection stays. */
  readonly selection?: Selection | null;
}

export function selectedIndices({ index, through = index }: Selection): number[] {
  return Array.from({ length: Math.abs(through - index) + 1 }, (_, k) => Math.min(index, through) + k);
}

/** Those that a track is given when its file lists none are written out, so that they can be edited like any other. */
function listedCheckpoints(edited: EditedTrack): readonly StoredCheckpoint[] {
  const { checkpoints = [] } = edited.file;
  if (checkpoints.length > 0) return checkpoints;
  return edited.checkpoints.map(({ distance }) => ({ at: placeOfDistance(edited, distance) }));
}

/** By index. */
export function itemPositions(edited: EditedTrack, kind: ItemKind): readonly Vec3[] {
  if (kind === 'point') return pointPositions(edited);
  if (kind === 'checkpoint') {
    return edited.checkpoints.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ position }) => position);
  }
  return (kind === 'pad' ? edited.boostPads : edited.file.props).map(({ position }) => position);
}

/** In metres along the route. A prop is not tied to it, and has none. */
export function itemDistance(edited: EditedTrack, { kind, index }: Selection): number | null {
  if (kind === 'prop') return null;
  if (kind === 'pad') return edited.boostPads[index].distance;
  return distanceOfPlace(edited, kind === 'point' ? index : listedCheckpoints(edited)[index].at);
}

export function addItem(
  edited: EditedTrack,
  kind: ItemKind,
  spot: TrackSpot,
  prop: PropKind = 'crate',
): Required<Edit> {
  const { file, route } = edited;
  const at = placeOfDistance(edited, spot.distance);
  const added = (changed: TrackFile, index: number): Required<Edit> => ({ file: changed, selection: { kind, index } });
  if (kind === 'point') {
    const { file: longer, index } = addPoint(edited, spot.distance);
    return added(longer, index);
  }
  if (kind === 'prop') return added({ ...file, props: [...file.props, newProp(prop, route, spot)] }, file.props.length);
  if (kind === 'pad') {
    const pads = file.boostPads ?? [];
    return added({ ...file, boostPads: [...pads, { at, offset: padOffset(edited, spot) }] }, pads.length);
  }
  const gates = listedCheckpoints(edited);
  const index = gates.filter((gate) => gate.at < at).length;
  return added({ ...file, checkpoints: gates.toSpliced(index, 0, { at }) }, index);
}

export function changePad(file: TrackFile, index: number, change: Partial<StoredBoostPad>): TrackFile {
  const pads = file.boostPads ?? [];
  return { ...file, boostPads: pads.with(index, { ...pads[index], ...change }) };
}

export function changeProp(file: TrackFile, index: number, change: (prop: Prop) => Prop): TrackFile {
  return { ...file, props: file.props.with(index, change(file.props[index])) };
}

/** Puts a pad or a checkpoint `distance` metres along the route. */
export function slideItem(edited: EditedTrack, { kind, index }: Selection, distance: number): TrackFile {
  const at = placeOfDistance(edited, distance);
  if (kind === 'pad') return changePad(edited.file, index, { at });
  return { ...edited.file, checkpoints: listedCheckpoints(edited).with(index, { at }) };
}

/** Puts a pad, a checkpoint or a prop at a spot of the surface. */
export function dropItem(edited: EditedTrack, selection: Selection, spot: TrackSpot): TrackFile {
  const { kind, index } = selection;
  if (kind === 'prop') return changeProp(edited.file, index, (prop) => standProp(prop, spot));
  const slid = slideItem(edited, selection, spot.distance);
  return kind === 'pad' ? changePad(slid, index, { offset: padOffset(edited, spot) }) : slid;
}

/** After points, the one before them is selected, so that a second press goes on deleting. */
export function deleteItems(edited: EditedTrack, selection: Selection): Edit {
  const { file } = edited;
  const { kind, index } = selection;
  if (kind === 'point') {
    const indices = selectedIndices(selection);
    const shorter = deletePoints(file, indices[0], indices.length);
    return { file: shorter, selection: { kind, index: (indices[0] || pointCount(shorter)) - 1 } };
  }
  if (kind === 'prop')
    return { file: { ...file, props: withoutDanglingJoints(file.props.toSpliced(index, 1)) }, selection: null };
  if (kind === 'pad') return { file: { ...file, boostPads: file.boostPads?.toSpliced(index, 1) }, selection: null };
  return { file: { ...file, checkpoints: listedCheckpoints(edited).toSpliced(index, 1) }, selection: null };
}

function withoutDanglingJoints(props: readonly Prop[]): Prop[] {
  return props.map((prop, i) =>
    prop.joints ? { ...prop, joints: prop.joints.filter((joint) => !isDangling(props, i, joint)) } : prop,
  );
}

/** The point nearest to `position`. */
export function nearestPoint(edited: EditedTrack, position: Vec3): Selection {
  const ranges = pointPositions(edited).map((point) => vec3.distance(point, position));
  return { kind: 'point', index: ranges.indexOf(Math.min(...ranges)) };
}

/** Open ground can be clicked far from the route, where no pad can lie. */
function padOffset({ route, file }: EditedTrack, { distance, offset }: TrackSpot): number {
  const reach = file.course.type === 'road' ? MAX_PAD_OFFSET : Math.min(MAX_PAD_OFFSET, route.at(distance).halfWidth);
  return rounded(Math.sign(offset) * Math.min(Math.abs(offset), reach));
}
