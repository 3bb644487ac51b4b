/** The stored form of a level. It holds the pieces themselves, so a file plays alike after the generator has changed. */
import * as v from 'valibot';
import { between, triple, whole } from '../../core/files/schema-parts.js';
import { readStoredFile } from '../../core/files/stored-file.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { InputError } from '../../core/input-error.js';
import { fingerprint } from '../fingerprint.js';
import type { Checkpoint, Level } from '../level.js';
import { PIECE_NAMES } from '../music/synth/arrangement.js';
import { PieceIndex } from '../piece-index.js';
import { LEVEL_LIMITS } from './level-options.js';

export const MAX_LEVEL_BYTES = 5_000_000;
const FORMAT = { format: 'skyroll-level', version: 2 } as const;
const MAX_PIECES = 25_000;
/** Near any one spot. It bounds the cost of a step. */
const MAX_NEAR_PIECES = 64;
/** In seconds: how far a run-up or a run-out may reach beyond the range of the beats. */
const TIME_SLACK = 60;
/** In metres: the longest level at top speed. */
const MAX_COORDINATE = 30_000;
/** In metres. A start this near to the schedule is still within 10 ms of it. */
const SCHEDULE_TOLERANCE = 0.05;
/** In seconds: half a beat at 60 BPM, so that any phase can be reached. */
export const MAX_OFFSET = 0.5;
/** Version 1 named no music, but a level made from a song had the file's name for its title. */
const SONG_TITLE = /\.(wav|mp3|ogg|oga|opus|flac)$/i;

const list = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(item), v.minLength(1), v.maxLength(most));
const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);
const time = between(LEVEL_LIMITS.time[0] - TIME_SLACK, LEVEL_LIMITS.time[1] + TIME_SLACK);

const box = {
  position: triple(coordinate),
  halfExtents: triple(between(0.01, 100)),
  pitch: v.exactOptional(between(-1, 1)),
  yaw: v.exactOptional(between(-7, 7)),
  sway: v.exactOptional(v.strictObject({ reach: between(-20, 20), period: between(0.25, 600), time })),
  spin: v.exactOptional(v.strictObject({ rate: between(-10, 10), time })),
};
const piece = v.variant('kind', [
  v.strictObject({ kind: v.literal('platform'), ...box }),
  v.strictObject({ kind: v.literal('pad'), ...box, landing: v.strictObject({ time, height: coordinate }) }),
  v.strictObject({ kind: v.literal('obstacle'), ...box }),
  v.strictObject({ kind: v.literal('gem'), ...box }),
]);
const checkpoint = v.strictObject({ time, position: triple(coordinate) });
const music = v.variant('kind', [
  v.strictObject({ kind: v.literal('built-in'), piece: v.picklist(PIECE_NAMES) }),
  v.strictObject({
    kind: v.literal('song'),
    name: v.pipe(v.string(), v.maxLength(1000)),
    fingerprint: v.exactOptional(v.pipe(v.string(), v.maxLength(100))),
    seconds: v.exactOptional(between(...LEVEL_LIMITS.time)),
    offset: v.optional(between(-MAX_OFFSET, MAX_OFFSET), 0),
  }),
]);

const schema = v.strictObject({
  format: v.literal(FORMAT.format),
  version: v.number(),
  title: v.pipe(v.string(), v.minLength(LEVEL_LIMITS.titleLength[0]), v.maxLength(LEVEL_LIMITS.titleLength[1])),
  music: v.exactOptional(music),
  seed: whole(...LEVEL_LIMITS.seed),
  difficulty: between(...LEVEL_LIMITS.difficulty),
  speed: between(...LEVEL_LIMITS.speed),
  jumpSpeed: between(1, 10),
  beats: list(between(...LEVEL_LIMITS.time), LEVEL_LIMITS.count[1]),
  loudness: list(between(0, 1), LEVEL_LIMITS.count[1]),
  checkpoints: list(checkpoint, LEVEL_LIMITS.count[1]),
  finish: checkpoint,
  pieces: list(piece, MAX_PIECES),
});

const LEVEL_FORMAT: StoredFormat<v.InferOutput<typeof schema>> = {
  ...FORMAT,
  maxBytes: MAX_LEVEL_BYTES,
  wordFields: ['kind', 'piece'],
  schema,
};

/** Whatever this accepts can be played, though not always finished. `fileName` is for messages. */
export function readLevelFile(text: string, fileName: string): Level {
  const { format: _format, version, ...level } = readStoredFile(text, fileName, LEVEL_FORMAT);
  const fault = beatsFault(level) ?? checkpointsFault(level) ?? piecesFault(level);
  if (fault) throw new InputError(`${fileName}: ${fault}`);
  const isFromSong = version === 1 && SONG_TITLE.test(level.title);
  return isFromSong ? { music: { kind: 'song', name: level.title, offset: 0 }, ...level } : level;
}

/** Every number is kept exactly. There is one piece to a line, for people who edit the file. */
export function writeLevelFile(level: Level): string {
  return write({ ...FORMAT, title: level.title, ...(level.music && { music: level.music }) }, level);
}

/** Two levels have one key if they are the same course. Best scores are stored under it, so it must never change. */
export function levelKey(level: Level): string {
  return fingerprint(new TextEncoder().encode(write({ ...FORMAT, version: 1, title: 'level' }, level)));
}

function write(labels: object, level: Level): string {
  const { seed, difficulty, speed, jumpSpeed, beats, loudness, checkpoints, finish, pieces } = level;
  const head = { ...labels, seed, difficulty, speed, jumpSpeed, beats, loudness, checkpoints, finish };
  const fields = Object.entries(head).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const rows = pieces.map((row) => `    ${JSON.stringify(row)}`);
  return `{\n${fields.join('')}  "pieces": [\n${rows.join(',\n')}\n  ]\n}\n`;
}

function beatsFault({ beats, loudness, checkpoints, finish }: Level): string | null {
  const early = beats.findIndex((beat, i) => i > 0 && beat <= beats[i - 1]);
  if (early >= 0) return `beats[${early}] must be later than the one before, not ${beats[early]}`;
  if (beats[0] <= checkpoints[0].time) return 'checkpoints[0].time must be before the first beat';
  if (beats.at(-1)! > finish.time) return 'finish.time must not be before the last beat';
  if (loudness.length === beats.length) return null;
  return `loudness must have one value for each of the ${beats.length} beats, not ${loudness.length}`;
}

function checkpointsFault({ checkpoints, finish, speed }: Level): string | null {
  const places: Checkpoint[] = [...checkpoints, finish];
  for (const [i, { time, position }] of places.entries()) {
    const field = i < checkpoints.length ? `checkpoints[${i}]` : 'finish';
    if (i > 0 && (time <= places[i - 1].time || position[2] <= places[i - 1].position[2])) {
      return `${field} must come after checkpoints[${i - 1}]`;
    }
    if (Math.abs(position[2] - speed * time) > SCHEDULE_TOLERANCE) {
      return `${field}.position[2] must be speed × time, which is ${speed * time}, not ${position[2]}`;
    }
  }
  return null;
}

function piecesFault(level: Level): string | null {
  const index = new PieceIndex(level);
  const crowd = index.fullestCell();
  if (crowd.length > MAX_NEAR_PIECES) {
    return `pieces must number at most ${MAX_NEAR_PIECES} near one spot, not ${crowd.length} near z = ${crowd.at(-1)!.position[2]}`;
  }
  const bare = level.checkpoints.findIndex(({ position }) =>
    index.at(position[2]).every(({ kind }) => kind !== 'platform'),
  );
  return bare >= 0 ? `checkpoints[${bare}] must have a platform near it` : null;
}
