/** A level's recipe in the page's address: `seed`, `difficulty`, `speed`, `song`, `bpm` and `beats`. */
import { parseDecimal } from '../../core/files/decimal.js';
import { DEFAULT_LEVEL, LEVEL_LIMITS } from '../../runner/levels/level-options.js';
import { maxBeatsAt, PIECE_LIMITS, PIECE_NAMES } from '../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../runner/music/synth/arrangement.js';
import type { Address } from '../shell/address.js';

/** In characters, of a refused value. */
const MAX_QUOTED = 40;

/** What makes a level out of a song. */
export interface Recipe {
  readonly seed: number;
  readonly difficulty: number;
  readonly speed: number;
}

export interface PieceSettings {
  readonly piece: PieceName;
  readonly bpm: number;
  readonly beatCount: number;
}

type Range = readonly [low: number, high: number];

/** A value that is not a number in range gives the default, and a notice that states the range. */
export function readLevelAddress(
  address: Address,
  warn: (text: string) => void,
): { recipe: Recipe; song: PieceSettings } {
  function read(name: string, [low, high]: Range, fallback: number, whole = false): number {
    const given = address.get(name)?.trim();
    if (!given) return fallback;
    const value = parseDecimal(given);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    const quoted = given.length > MAX_QUOTED ? `${given.slice(0, MAX_QUOTED)}…` : given;
    warn(
      `${name} must be a ${whole ? 'whole ' : ''}number from ${low} to ${high}, not “${quoted}”, so using ${fallback}.`,
    );
    return fallback;
  }
  const bpm = read('bpm', [PIECE_LIMITS.minBpm, PIECE_LIMITS.maxBpm], DEFAULT_LEVEL.bpm);
  return {
    recipe: {
      seed: read('seed', LEVEL_LIMITS.seed, DEFAULT_LEVEL.seed, true),
      difficulty: read('difficulty', LEVEL_LIMITS.difficulty, DEFAULT_LEVEL.difficulty),
      speed: read('speed', LEVEL_LIMITS.speed, DEFAULT_LEVEL.speed),
    },
    song: {
      piece: address.choice('song', PIECE_NAMES, PIECE_NAMES[0]),
      bpm,
      beatCount: read('beats', [PIECE_LIMITS.minBeats, maxBeatsAt(bpm)], DEFAULT_LEVEL.count, true),
    },
  };
}

export function namesLevel(address: Address): boolean {
  return ['seed', 'difficulty', 'speed', 'song', 'bpm', 'beats'].some((name) => address.get(name) !== null);
}

/** Defaults are left out, and so is whatever came from a file, which an address cannot name. */
export function writeLevelAddress(address: Address, recipe: Recipe | null, song: PieceSettings | null): void {
  const write = <T extends number | string>(name: string, value: T | undefined, usual: T): void =>
    address.set(name, value === undefined || value === usual ? null : String(value));
  for (const name of ['seed', 'difficulty', 'speed'] as const) write<number>(name, recipe?.[name], DEFAULT_LEVEL[name]);
  write('song', song?.piece, PIECE_NAMES[0]);
  write<number>('bpm', song?.bpm, DEFAULT_LEVEL.bpm);
  write<number>('beats', song?.beatCount, DEFAULT_LEVEL.count);
}
