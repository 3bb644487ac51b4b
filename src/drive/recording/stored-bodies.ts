/** Loose bodies in a file: their shapes, a list of paths, and one packed table with each path's keys in turn. */
import * as v from 'valibot';
import { triple, whole } from '../../core/files/schema-parts.js';
import { InputError } from '../../core/input-error.js';
import { MAX_KEYS, MAX_PATHS } from './body-log.js';
import { KEY_INTERVAL, KEY_WIDTH, keyStep, thinKeys } from './body-paths.js';
import type { BodyPath, LooseShape } from './body-paths.js';
import { packRows, unpackRows } from './packing.js';
import { Rows } from './rows.js';

/** In metres: five times the largest that a track may hold. */
const MAX_SIZE = 1000;
/** In steps. With fewer than one key a second a path is no longer worth watching, so the file grows instead. */
const MAX_INTERVAL = 128;

const size = v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_SIZE));

export const storedBodies = v.strictObject({
  shapes: v.array(
    v.variant('type', [
      v.strictObject({ type: v.literal('sphere'), radius: size, hollow: v.optional(v.boolean()) }),
      v.strictObject({ type: v.literal('box'), halfExtents: triple(size) }),
      v.strictObject({ type: v.literal('capsule'), radius: size, halfHeight: size }),
      v.strictObject({ type: v.literal('cylinder'), radius: size, halfHeight: size }),
    ]),
  ),
  /** Id, 1 for a twin, index of the shape, number of keys, and the step at which the body is gone. */
  paths: v.pipe(
    v.array(v.strictTuple([whole(1), v.picklist([0, 1]), whole(0), whole(1), whole(1)])),
    v.maxLength(MAX_PATHS),
  ),
  keys: v.string(),
});

type StoredBodies = v.InferOutput<typeof storedBodies>;

function store(bodies: readonly BodyPath[], interval: number): StoredBodies {
  const indices = new Map<string, number>();
  const shapes: LooseShape[] = [];
  const all = new Rows(KEY_WIDTH);
  const paths = bodies.map((path): StoredBodies['paths'][number] => {
    const name = JSON.stringify(path.shape);
    const shape = indices.get(name) ?? shapes.push(path.shape) - 1;
    indices.set(name, shape);
    const keys = thinKeys(path.keys, interval);
    for (let i = 0; i < keys.length; i++) all.push(keys.row(i));
    return [path.id, path.twin ? 1 : 0, shape, keys.length, path.until];
  });
  return { shapes, paths, keys: packRows(all) };
}

/** Halves the rate of keys until they take no more than `maxBytes`. */
export function storeBodies(bodies: readonly BodyPath[], maxBytes: number): StoredBodies {
  for (let interval = KEY_INTERVAL; ; interval *= 2) {
    const stored = store(bodies, interval);
    if (interval >= MAX_INTERVAL || JSON.stringify(stored).length <= maxBytes) return stored;
  }
}

export function loadBodies({ shapes, paths, keys: packed }: StoredBodies): BodyPath[] {
  const total = paths.reduce((sum, path) => sum + path[3], 0);
  if (total > MAX_KEYS) throw new InputError(`bodies.paths must have at most ${MAX_KEYS} keys in all, not ${total}`);
  const all = unpackRows('bodies.keys', packed, KEY_WIDTH, total);
  let end = 0;
  return paths.map(([id, twin, shape, length, until], index) => {
    if (shape >= shapes.length) throw new InputError(`bodies.paths[${index}] names a shape that is not in the list`);
    const keys = all.slice(end, (end += length));
    for (let i = 1; i < length; i++) {
      if (keyStep(keys, i) <= keyStep(keys, i - 1)) throw new InputError(`bodies.paths[${index}] goes back in time`);
    }
    return { id, twin: twin === 1, shape: shapes[shape], keys, until };
  });
}
