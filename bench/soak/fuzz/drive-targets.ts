/** The readers of the driving scene: tracks, links, recordings and best laps. */
import { deflateRawSync } from 'node:zlib';
import { recordDrive } from '../../../src/drive/recording/recorded-drive.js';
import { MAX_RECORDING_BYTES, readRecording, writeRecording } from '../../../src/drive/recording/recording-file.js';
import { Replay } from '../../../src/drive/recording/replay.js';
import { Rows } from '../../../src/drive/recording/rows.js';
import recordingSample from '../../../src/drive/recording/samples/version-1.json' with { type: 'json' };
import type { Command } from '../../../src/drive/run/commands.js';
import { DriveRun } from '../../../src/drive/run/drive-run.js';
import { readStoredFile } from '../../../src/core/files/stored-file.js';
import { cos, sin } from '../../../src/core/math/elementary.js';
import type { Random } from '../../../src/core/math/random.js';
import { buildTrack } from '../../../src/track/build-track.js';
import { builtInTrack, builtInTrackFile } from '../../../src/track/built-in.js';
import { crc32 } from '../../../src/track/export/checksum.js';
import { MAX_LINK_LENGTH, packTrack, unpackTrack } from '../../../src/track/export/track-link.js';
import { checkTrackFile, MAX_TRACK_BYTES, readTrackFile, writeTrackFile } from '../../../src/track/track-file.js';
import type { TrackFile } from '../../../src/track/track-file.js';
import { BEST_LAPS_FORMAT, loadLap } from '../../../src/drive/trial/best-laps.js';
import { findLap } from '../../../src/drive/trial/recorded-lap.js';
import lapsSample from '../../../src/drive/trial/samples/version-1.json' with { type: 'json' };
import { deflatedBomb, mutateJson } from './json-mutation.js';
import { decode, encode, encodeJson, FILE_NAME, listOf } from './target.js';
import type { Target } from './target.js';

/** Of an accepted recording, enough to pass its commands. */
const REPLAYED_STEPS = 20;
/** Three minutes. */
const USUAL_STEPS = 21_600;
const EDGE_INTEGERS = [0, 1, -1, 7, 1000, 0x7fffffff, -0x80000000];

/** A round road with a point every 15 m. */
function ring(count: number): TrackFile {
  const radius = (15 * count) / (2 * Math.PI);
  const points = listOf(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    return { position: [radius * cos(angle), i % 2, radius * sin(angle)].map((x) => Math.round(100 * x) / 100) };
  });
  return checkTrackFile({ ...recordingSample.track, course: { type: 'road', points } }, 'ring');
}

function seedTracks(): TrackFile[] {
  const dressing = { boostPads: [{ at: 1, offset: 1, width: 4, length: 6 }], checkpoints: [{ at: 2 }] };
  const props = builtInTrackFile('park').props.slice(0, 3);
  const points = [
    { position: [0, 0, 0], roll: 10, width: 12, line: 0.1 },
    { position: [40, 2, 0], section: 'half-pipe', arc: 120 },
    { position: [60, 0, 40], gap: true },
    { position: [40, 0, 60], section: 'tube-inside' },
    { position: [0, 0, 50], section: 'tube-outside' },
  ];
  const placed = { at: [5, 5], heading: 30, height: 3, width: 10 };
  const features = [
    { type: 'hill', ...placed, length: 10 },
    { type: 'ramp', ...placed, length: 10 },
    { type: 'bank', ...placed, radius: 20, arc: 90 },
  ];
  const courses = [
    { type: 'road', points },
    { type: 'road', mobius: true, points: points.map(({ position }) => ({ position })) },
    {
      type: 'room',
      center: [0, 10, 0],
      size: [40, 20, 40],
      fillet: 4,
      route: [
        [0, 0, -10],
        [10, 0, 10],
        [-10, 0, 10],
      ],
    },
    { ...recordingSample.track.course, rim: { width: 10, height: 2 }, features },
  ];
  return courses.map((course) => checkTrackFile({ ...recordingSample.track, ...dressing, props, course }, 'seed'));
}

async function startDriving(file: TrackFile): Promise<void> {
  const run = await DriveRun.create({ track: buildTrack(file), solver: 'custom' });
  try {
    for (let step = 0; step < REPLAYED_STEPS; step++) run.step({ throttle: 1 });
    readTrackFile(writeTrackFile(file), FILE_NAME);
  } finally {
    run.dispose();
  }
}

const track: Target = {
  name: 'track',
  maxBytes: MAX_TRACK_BYTES,
  seeds: () => seedTracks().map(encodeJson),
  mutate: mutateJson,
  sized: (times) => encode(writeTrackFile(ring(100 * times))),
  read(bytes) {
    const file = readTrackFile(decode(bytes), FILE_NAME);
    return () => startDriving(file);
  },
};

const trackLink: Target = {
  name: 'track link',
  maxBytes: MAX_LINK_LENGTH,
  seeds: () => seedTracks().map((file) => encode(packTrack(file))),
  // The checksum is made anew, or nothing would get past it.
  mutate(seed, random) {
    const json = mutateJson(encodeJson(unpackTrack(decode(seed))), random);
    const size = random.next() < 0.9 ? json.length : random.pick([...EDGE_INTEGERS, MAX_TRACK_BYTES]);
    const data = random.next() < 0.97 ? deflateRawSync(json) : deflatedBomb();
    return encode([1, size, data.toString('base64url'), crc32(json).toString(16).padStart(8, '0')].join('.'));
  },
  sized: (times) => encode(packTrack(ring(100 * times))),
  read(bytes) {
    const file = unpackTrack(decode(bytes));
    return () => startDriving(file);
  },
};

const COMMANDS: readonly Command[] = [
  { type: 'add', shape: 'box', position: [0, 5, 0], size: 1, mass: 5, rotation: [0, 0, 0, 1], velocity: [1, 0, 0] },
  { type: 'grab', id: 3, anchor: [0, 0, 0], target: [0, 6, 0] },
  { type: 'move', target: [1, 6, 0] },
  { type: 'release', velocity: [0, 1, 0] },
  { type: 'tuning', changes: { topSpeed: 80, grip: 10 } },
  { type: 'lift', height: 2 },
  { type: 'gravity', gravity: [0, -5, 0] },
  { type: 'material', target: 'props', friction: 1, restitution: 0.5 },
  { type: 'vehicle', vehicle: 'ball' },
  { type: 'respawn' },
  { type: 'clear' },
];

function withOddValue(rows: Rows, random: Random): Rows {
  const values = Int32Array.from(listOf(rows.length, (i) => [...rows.row(i)]).flat());
  values[random.below(values.length)] = random.pick(EDGE_INTEGERS);
  return new Rows(rows.width, values);
}

function repeated(rows: Rows, length: number): Rows {
  const all = new Rows(rows.width);
  for (let i = 0; i < length; i++) all.push(rows.row(i % rows.length));
  return all;
}

const recording: Target = {
  name: 'recording',
  maxBytes: MAX_RECORDING_BYTES,
  seeds() {
    const commands = COMMANDS.map((command, step) => ({ step, command }));
    return [recordingSample, { ...recordingSample, setup: { ...recordingSample.setup, twin: false }, commands }].map(
      encodeJson,
    );
  },
  mutate(seed, random) {
    if (random.next() < 0.9) return mutateJson(seed, random);
    // Odd values inside the packed tables, under a checksum that holds.
    const { leader, twin, bodies, ...rest } = readRecording(decode(seed), FILE_NAME);
    const paths = bodies.map((path) => ({ ...path, keys: withOddValue(path.keys, random) }));
    const tables = { leader: withOddValue(leader, random), twin: withOddValue(twin, random), bodies: paths };
    return encode(writeRecording({ ...rest, ...tables }));
  },
  async sized(times) {
    // One lap over and over, since driving for that long would take a minute.
    const lap = (await recordDrive({ track: builtInTrack('loop'), laps: 1 })).recording;
    const steps = Math.round(USUAL_STEPS * times);
    const [inputs, hashes] = [repeated(lap.inputs, steps), repeated(lap.hashes, steps)];
    return encode(writeRecording({ ...lap, steps, inputs, hashes, leader: repeated(lap.leader, steps + 1) }));
  },
  read(bytes) {
    const read = readRecording(decode(bytes), FILE_NAME);
    return async () => {
      const replay = await Replay.start(read, null);
      try {
        findLap(read, replay.run.leader.track);
        for (let step = 0; step < REPLAYED_STEPS && !replay.done; step++) replay.step();
      } finally {
        replay.run.dispose();
      }
    };
  },
};

const bestLaps: Target = {
  name: 'best laps',
  maxBytes: BEST_LAPS_FORMAT.maxBytes,
  seeds: () => [encodeJson(lapsSample)],
  mutate: mutateJson,
  sized: (times) =>
    encodeJson({ ...lapsSample, laps: listOf(20 * times, (i) => ({ ...lapsSample.laps[0], track: `${i}` })) }),
  read(bytes) {
    readStoredFile(decode(bytes), FILE_NAME, BEST_LAPS_FORMAT).laps.forEach(loadLap);
  },
};

export const DRIVE_TARGETS: readonly Target[] = [track, trackLink, recording, bestLaps];
