/** Keeps pads, checkpoints and props with the stretch of road that they stood on, when a piece moves it. */
import * as quat from '../../core/math/quat.js';
import { roundTo, withinPeriod } from '../../core/math/scalar.js';
import { indexAt, intervalOf, valueAt } from '../../core/math/table.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { shapeRoad } from '../road.js';
import type { Road } from '../road.js';
import { placesInLap } from '../track-file.js';
import type { RoadCourse, TrackFile } from '../track-file.js';
import type { Spliced } from './splice-piece.js';

/** In metres, between the places tried as the nearest to a prop. */
const ANCHOR_SPACING = 2;
/** In metres. Props this close move as one, so that a stack stays a stack. */
const STACK_REACH = 3;

/** For each prop, the place on the road that it moves with. */
export function anchorProps(road: Road, props: TrackFile['props']): number[] {
  if (props.length === 0) return [];
  const count = Math.ceil(road.length / ANCHOR_SPACING);
  const middles = Array.from({ length: count }, (_, i) => road.at(i * ANCHOR_SPACING).position);
  const anchors: number[] = [];
  props.forEach(({ position }, i) => {
    const neighbour = props.findIndex((other) => vec3.distance(other.position, position) < STACK_REACH);
    const near = nearest(middles, position) * ANCHOR_SPACING;
    const section = road.at(near);
    const abreast = near + vec3.dot(vec3.sub(position, section.position), section.forward);
    anchors.push(neighbour < i ? anchors[neighbour] : indexAt(road.knots, withinPeriod(abreast, road.length)));
  });
  return anchors;
}

/** `file`, whose road is `before`, with the new course that was written from `lap`. */
export function carryItems(
  file: TrackFile,
  before: Road,
  anchors: readonly number[],
  lap: readonly Spliced[],
  course: RoadCourse,
): TrackFile {
  const oldCount = before.knots.length - 1;
  const kept = lap.flatMap(({ place }, index) => (place === undefined ? [] : [{ place, index }]));
  const places = [...kept.map(({ place }) => place), oldCount];
  const indices = [...kept.map(({ index }) => index), lap.length];
  const newPlace = (place: number): number => {
    const side = Math.floor(place / oldCount);
    const within = place - side * oldCount;
    // What stood on the very point of the cut stays before the piece.
    const i = intervalOf(places, within) - Number(places.filter((one) => one === within).length > 1);
    const share = (within - places[i]) / (places[i + 1] - places[i] || 1);
    return side * lap.length + indices[i] + share * (indices[i + 1] - indices[i]);
  };
  const move = <Item extends { at: number }>(item: Item): Item => ({
    ...item,
    at: withinPeriod(roundTo(newPlace(item.at), 10_000), placesInLap(course)),
  });

  const after = shapeRoad(course);
  const props = file.props.map((prop, i): TrackFile['props'][number] => {
    const from = before.at(valueAt(before.knots, anchors[i]));
    const to = after.at(valueAt(after.knots, newPlace(anchors[i])));
    const turn = quat.multiply(quat.facing(to.forward, to.up), quat.inverse(quat.facing(from.forward, from.up)));
    const position = vec3.add(to.position, quat.rotate(turn, vec3.sub(prop.position, from.position)));
    const [x, y, z] = position.map((part) => roundTo(part, 1000));
    const [qx, qy, qz, qw] = quat.multiply(turn, prop.rotation ?? quat.IDENTITY).map((part) => roundTo(part, 10_000));
    const unturned = qx === 0 && qy === 0 && qz === 0 && !prop.rotation;
    return { ...prop, position: [x, y, z], ...(!unturned && { rotation: [qx, qy, qz, qw] }) };
  });
  const { boostPads, checkpoints } = file;
  return {
    ...file,
    course,
    props,
    ...(boostPads && { boostPads: boostPads.map(move) }),
    ...(checkpoints && { checkpoints: checkpoints.map(move) }),
  };
}

function nearest(positions: readonly Vec3[], to: Vec3): number {
  const distances = positions.map((position) => vec3.distance(position, to));
  return distances.indexOf(Math.min(...distances));
}
