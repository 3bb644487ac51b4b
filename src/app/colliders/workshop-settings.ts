/** What the workshop builds colliders with, and how that is kept in the address. */
import { FIT_KINDS } from '../../colliders/fitting/kinds.js';
import type { FitKind } from '../../colliders/fitting/kinds.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Address } from '../shell/address.js';
import { messageOf } from '../shell/notices.js';
import { parseScale, UNSCALED } from './scale-text.js';

export const FALLBACKS = ['fit', 'triangles', 'none'] as const;
/** The least and the most corners that a fitted hull may be allowed. */
export const BUDGET_RANGE = [8, 256] as const;

export interface Settings {
  readonly scale: Vec3;
  /** `file` keeps the file's own collision meshes. */
  readonly fit: FitKind | 'file';
  readonly maxVertices: number;
  readonly strict: boolean;
  /** For a file with no collision mesh. */
  readonly fallback: (typeof FALLBACKS)[number];
  /** Also builds the colliders as Unreal 4.27 would. */
  readonly faulty: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  scale: UNSCALED,
  fit: 'file',
  maxVertices: 64,
  strict: false,
  fallback: 'fit',
  faulty: false,
};

/** `base` with what the address says. */
export function readSettings(address: Address, base: Settings, warn: (text: string) => void): Settings {
  let { scale } = base;
  try {
    scale = parseScale(address.get('scale') || scale.join());
  } catch (error) {
    warn(`In the address, ${messageOf(error)}. Using ${scale.join()}.`);
  }
  return { ...base, scale, fit: address.choice('fit', ['file', ...FIT_KINDS], base.fit) };
}

export function writeSettings(address: Address, { scale, fit }: Settings): void {
  address.set('scale', scale.every((factor) => factor === 1) ? null : scale.join());
  address.set('fit', fit === 'file' ? null : fit);
}
