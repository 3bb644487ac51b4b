/** Follows the loose bodies of a run, in bounded memory. */
import type { Shape } from '../../physics/shape.js';
import type { Body } from '../../physics/world.js';
import { addKey, countKeys, KEY_INTERVAL, KEY_WIDTH, keyStep, thinKeys } from './body-paths.js';
import type { BodyPath, LooseShape } from './body-paths.js';
import { Rows } from './rows.js';

/** 32 bytes each. Past this many, keys are thinned. */
export const MAX_KEYS = 1_000_000;
/** A thinning must bring the keys down to this share of the most, or the next would follow at once. */
const THINNED_SHARE = 0.75;
/** Each path takes about 30 bytes of a file, however short it is. */
export const MAX_PATHS = 50_000;

interface OpenPath {
  readonly id: number;
  readonly twin: boolean;
  readonly shape: LooseShape;
  keys: Rows;
  /** The last step at which the body was seen. */
  seen: number;
}

function isLoose(shape: Shape): shape is LooseShape {
  return shape.type === 'sphere' || shape.type === 'box' || shape.type === 'capsule' || shape.type === 'cylinder';
}

export class BodyLog {
  private paths: OpenPath[] = [];
  /** The paths of the bodies last seen, by id. A twin's is negative. */
  private current = new Map<number, OpenPath>();
  private keyCount = 0;
  private thinnedTo = KEY_INTERVAL;

  get full(): boolean {
    return this.paths.length >= MAX_PATHS;
  }

  /** Call every `KEY_INTERVAL` steps. */
  add(step: number, leader: readonly Body[], twin: readonly Body[]): void {
    const before = this.current;
    this.current = new Map();
    for (const body of leader) this.follow(step, body, false, before);
    for (const body of twin) this.follow(step, body, true, before);
    while (this.keyCount > MAX_KEYS) this.thin();
  }

  /** Forgets what came after `step`. */
  truncate(step: number): void {
    const lastLook = step - (step % KEY_INTERVAL);
    this.paths = this.paths.filter(({ keys }) => keyStep(keys, 0) <= step);
    this.current = new Map();
    for (const path of this.paths) {
      if (path.seen < lastLook) continue;
      path.keys.truncate(countKeys(path.keys, step));
      path.seen = lastLook;
      this.current.set(path.twin ? -path.id : path.id, path);
    }
    this.countAll();
  }

  /** A copy that later steps leave alone. */
  copy(): BodyPath[] {
    return this.paths.map(({ keys, seen, ...body }) => ({ ...body, keys: keys.slice(), until: seen + KEY_INTERVAL }));
  }

  private follow(step: number, body: Body, twin: boolean, before: ReadonlyMap<number, OpenPath>): void {
    const { id, shape } = body;
    if (body.motion === 'static' || !isLoose(shape)) return;
    const name = twin ? -id : id;
    let path = before.get(name);
    // A reset hands out ids afresh, so one may pass to a body of another shape.
    if (!path || (path.shape !== shape && JSON.stringify(path.shape) !== JSON.stringify(shape))) {
      if (this.full) return;
      path = { id, twin, shape, keys: new Rows(KEY_WIDTH), seen: step };
      this.paths.push(path);
    }
    this.keyCount -= path.keys.length;
    addKey(path.keys, step, body, path.seen);
    this.keyCount += path.keys.length;
    path.seen = step;
    this.current.set(name, path);
  }

  /** The interval doubles only when thinning the newer keys to the present one has not freed enough. */
  private thin(): void {
    for (const path of this.paths) path.keys = thinKeys(path.keys, this.thinnedTo);
    this.countAll();
    if (this.keyCount > THINNED_SHARE * MAX_KEYS) this.thinnedTo *= 2;
  }

  private countAll(): void {
    this.keyCount = this.paths.reduce((sum, { keys }) => sum + keys.length, 0);
  }
}
