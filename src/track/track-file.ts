/** The stored form of a track. Lengths are metres; angles are degrees, since people write these files. */
import * as v from 'valibot';
import { between, triple, whole } from '../core/files/schema-parts.js';
import { checkStoredData, readStoredFile } from '../core/files/stored-file.js';
import type { StoredFormat } from '../core/files/stored-file.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { angle, coordinate, label, prop, rotation } from './prop-file.js';
import { countPropPairs, MAX_PROP_PAIRS } from './prop-heaps.js';
import { isDangling } from './prop-motion.js';

export const MAX_TRACK_BYTES = 1_000_000;
/** In metres, from point to point. It bounds the time and memory of a build. */
const MAX_LAP = 20_000;
/** In metres. Nearer points leave the direction between them to rounding. */
const MIN_SPACING = 0.5;
const MAX_POINTS = 2000;
const MAX_PROPS = 1000;
const MAX_BOOST_PADS = 200;
const MAX_CHECKPOINTS = 100;
const MAX_FEATURES = 100;
/** Each step of a flight of stairs counts as one. */
const MAX_BOXES = 2000;
/** In metres, from the route to the middle of a pad. */
export const MAX_PAD_OFFSET = 60;

export const SECTIONS = ['flat', 'half-pipe', 'tube-inside', 'tube-outside'] as const;

const pair = (item: v.GenericSchema<number>) => v.pipe(v.strictTuple([item, item]), v.readonly());

/** The points of a closed spline. */
function circuit<Point>(point: v.GenericSchema<unknown, Point>, positionOf: (point: Point) => Vec3) {
  return v.pipe(
    v.array(point),
    v.minLength(3),
    v.maxLength(MAX_POINTS),
    v.rawCheck(({ dataset, addIssue }) => {
      if (!dataset.typed) return;
      const positions = dataset.value.map(positionOf);
      const chords = positions.map((from, i) => vec3.distance(from, positions[(i + 1) % positions.length]));
      const short = chords.findIndex((chord) => chord < MIN_SPACING);
      const lap = chords.reduce((sum, chord) => sum + chord, 0);
      if (short >= 0) {
        const next = (short + 1) % chords.length;
        const hint = next === 0 ? '; the line closes by itself' : '';
        addIssue({ message: `must be at least ${MIN_SPACING} m apart, and [${short}] and [${next}] are not${hint}` });
      } else if (lap > MAX_LAP) {
        addIssue({ message: `must make a lap of at most ${MAX_LAP} m, not ${Math.ceil(lap)} m` });
      }
    }),
  );
}

const roadPoint = v.pipe(
  v.strictObject({
    position: triple(coordinate),
    roll: v.optional(angle),
    width: v.optional(between(2, 120)),
    section: v.optional(v.picklist(SECTIONS)),
    arc: v.optional(between(1, 359)),
    line: v.optional(between(-0.5, 0.5)),
    gap: v.optional(v.boolean()),
  }),
  v.forward(
    v.check((point) => point.arc === undefined || point.section === 'half-pipe', 'needs "section": "half-pipe"'),
    ['arc'],
  ),
);

const road = v.pipe(
  v.strictObject({
    type: v.literal('road'),
    mobius: v.optional(v.boolean(), false),
    points: circuit(roadPoint, (point) => point.position),
  }),
  v.forward(
    v.check(({ points }) => points[0]?.gap !== true, 'must not start with a gap: the first point is the start'),
    ['points'],
  ),
  v.forward(
    v.check(
      ({ mobius, points }) => !mobius || points.every(({ section = 'flat' }) => section === 'flat'),
      'needs every section to be flat, since both sides are ridden',
    ),
    ['mobius'],
  ),
);

const room = v.pipe(
  v.strictObject({
    type: v.literal('room'),
    center: triple(coordinate),
    size: triple(between(10, 1000)),
    fillet: between(1, 100),
    route: circuit(triple(coordinate), (point) => point),
  }),
  v.forward(
    v.check(({ size, fillet }) => 2 * fillet < Math.min(...size), 'must be less than half the smallest size'),
    ['fillet'],
  ),
);

const placed = { at: pair(coordinate), heading: v.optional(angle, 0), height: between(-100, 100) };
const extent = between(1, 2000);
const feature = v.variant('type', [
  v.strictObject({ type: v.literal('hill'), ...placed, width: extent, length: extent }),
  v.strictObject({ type: v.literal('ramp'), ...placed, width: extent, length: extent }),
  v.strictObject({ type: v.literal('bank'), ...placed, width: extent, radius: extent, arc: between(1, 360) }),
]);

const terrain = v.pipe(
  v.strictObject({
    type: v.literal('terrain'),
    elevation: coordinate,
    size: pair(between(10, 2000)),
    rim: v.optional(v.strictObject({ width: extent, height: between(0, 100) })),
    features: v.optional(v.pipe(v.array(feature), v.maxLength(MAX_FEATURES)), []),
    route: circuit(pair(coordinate), ([x, z]) => [x, 0, z]),
  }),
  v.forward(
    v.check(
      ({ size, route }) => route.every(([x, z]) => 2 * Math.abs(x) <= size[0] && 2 * Math.abs(z) <= size[1]),
      'must stay within the size of the terrain, which is centred on [0, 0]',
    ),
    ['route'],
  ),
);

const box = v.strictObject({
  center: triple(coordinate),
  size: triple(between(0.05, 2000)),
  rotation: v.optional(rotation),
  steps: v.optional(whole(1, MAX_BOXES)),
});

const boxes = v.strictObject({
  type: v.literal('boxes'),
  width: v.optional(between(2, 120), 14),
  boxes: v.pipe(
    v.array(box),
    v.minLength(1),
    v.check(
      (list) => list.reduce((sum, { steps = 1 }) => sum + steps, 0) <= MAX_BOXES,
      `must be at most ${MAX_BOXES}, with each step as one`,
    ),
  ),
  route: circuit(triple(coordinate), (point) => point),
});

/** A place along the route, counted in points: see `places.ts`. */
const place = between(0, 2 * MAX_POINTS);
const boostPad = v.strictObject({
  at: place,
  offset: v.optional(between(-MAX_PAD_OFFSET, MAX_PAD_OFFSET)),
  width: v.optional(between(1, 120)),
  length: v.optional(between(2, 40)),
});
const checkpoint = v.strictObject({ at: place });

const fields = v.strictObject({
  format: v.literal('skyroll-track'),
  version: v.picklist([1, 2]),
  name: label,
  title: label,
  description: v.optional(v.pipe(v.string(), v.maxLength(500)), ''),
  course: v.variant('type', [road, room, terrain, boxes]),
  props: v.optional(v.pipe(v.array(prop), v.maxLength(MAX_PROPS)), []),
  boostPads: v.optional(v.pipe(v.array(boostPad), v.maxLength(MAX_BOOST_PADS))),
  checkpoints: v.optional(v.pipe(v.array(checkpoint), v.maxLength(MAX_CHECKPOINTS))),
});

/** The place at which the lap ends: the number of points, or twice that on a Möbius strip. */
export function placesInLap(course: TrackFile['course']): number {
  if (course.type !== 'road') return course.route.length;
  return (course.mobius ? 2 : 1) * course.points.length;
}

const trackFile = v.pipe(
  fields,
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed) return;
    const end = placesInLap(dataset.value.course);
    for (const list of ['boostPads', 'checkpoints'] as const) {
      const items = dataset.value[list] ?? [];
      const i = items.findIndex(({ at }) => at >= end);
      if (i < 0) continue;
      const key = `${list}[${i}].at`;
      const path: [v.UnknownPathItem] = [{ type: 'unknown', origin: 'value', input: items, key, value: items[i].at }];
      addIssue({ path, message: `must be less than ${end}, where the lap ends, not ${items[i].at}` });
    }
    const { props } = dataset.value;
    props.forEach(({ joints = [] }, i) => {
      const k = joints.findIndex((joint) => isDangling(props, i, joint));
      if (k < 0) return;
      const key = `props[${i}].joints[${k}].to`;
      const path: [v.UnknownPathItem] = [{ type: 'unknown', origin: 'value', input: joints, key, value: joints[k].to }];
      addIssue({
        path,
        message: `must be the name of another prop, and none is called ${JSON.stringify(joints[k].to)}`,
      });
    });
    const pairs = countPropPairs(props);
    if (pairs <= MAX_PROP_PAIRS) return;
    const [found, most] = [pairs, MAX_PROP_PAIRS].map((count) => count.toLocaleString('en'));
    addIssue({
      path: [{ type: 'unknown', origin: 'value', input: dataset.value, key: 'props', value: props }],
      message: `are heaped inside one another: ${found} pairs meet at the start, and the limit is ${most}`,
    });
  }),
  v.transform((file) => (needsVersion2(file) ? { ...file, version: 2 as const } : file)),
);

/**
 * Version 2 only adds to version 1. A file stays at 1 until it uses an addition, so that older releases can read it.
 */
function needsVersion2({ course, props }: TrackFile): boolean {
  return course.type === 'boxes' || props.some(({ motion, joints }) => motion === 'kinematic' || joints !== undefined);
}

export type TrackFile = v.InferOutput<typeof fields>;
export type StoredBoostPad = v.InferOutput<typeof boostPad>;
export type StoredCheckpoint = v.InferOutput<typeof checkpoint>;
export type RoadCourse = v.InferOutput<typeof road>;
export type RoadPoint = v.InferOutput<typeof roadPoint>;
export type RoomCourse = v.InferOutput<typeof room>;
export type BoxesCourse = v.InferOutput<typeof boxes>;
export type TerrainCourse = v.InferOutput<typeof terrain>;
export type TerrainFeature = v.InferOutput<typeof feature>;

const TRACK_FORMAT: StoredFormat<TrackFile> = {
  format: 'skyroll-track',
  version: 2,
  maxBytes: MAX_TRACK_BYTES,
  wordFields: ['type', 'section', 'motion'],
  schema: trackFile,
};

/** Whatever this accepts, `buildTrack` builds. `fileName` is for messages. */
export function readTrackFile(text: string, fileName: string): TrackFile {
  return readStoredFile(text, fileName, TRACK_FORMAT);
}

/** The checks of `readTrackFile`, for data that is already parsed. */
export function checkTrackFile(data: unknown, fileName: string): TrackFile {
  return checkStoredData(data, fileName, TRACK_FORMAT);
}

/** The text of a track's file, with a line for each point, prop, pad and checkpoint. It reads back exactly. */
export function writeTrackFile(file: TrackFile): string {
  return `${layOut(file, '')}\n`;
}

function layOut(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item === 'number')) return JSON.stringify(value);
    return `[\n${value.map((item) => inner + JSON.stringify(item)).join(',\n')}\n${indent}]`;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{\n${entries.map(([key, item]) => `${inner}"${key}": ${layOut(item, inner)}`).join(',\n')}\n${indent}}`;
}
