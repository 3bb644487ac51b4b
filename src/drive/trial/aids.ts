/** What keeps a lap from setting a best. */
import type { Command } from '../run/commands.js';
import type { RunSetup } from '../run/run-setup.js';
import { DEFAULT_TUNING, TUNING_KEYS } from '../../vehicles/board/tuning.js';
import * as vec3 from '../../core/math/vec3.js';
import { EARTH_GRAVITY } from '../../physics/create-world.js';

/** Each follows "helped by". */
export const AID_LABELS = {
  autopilot: 'the autopilot',
  rewind: 'a rewind',
  slow: 'slow motion',
  tuning: 'changed tuning',
  gravity: 'changed gravity',
  materials: 'changed materials',
  sandbox: 'the sandbox',
  solver: 'a switch of solver',
  vehicle: 'a switch of vehicle',
} as const;

export type Aid = keyof typeof AID_LABELS;

/** The aids that outlast a restart. */
export function aidsOfSetup({ tuning, gravity, materials }: RunSetup): Aid[] {
  const aids: Aid[] = [];
  if (TUNING_KEYS.some((key) => tuning[key] !== DEFAULT_TUNING[key])) aids.push('tuning');
  if (vec3.distance(gravity, EARTH_GRAVITY) > 0) aids.push('gravity');
  if (Object.values(materials).some((changes) => Object.keys(changes).length > 0)) aids.push('materials');
  return aids;
}

/** Null for a command that leaves a lap fair. A respawn costs time, and the twin does not touch the leader. */
export function aidOfCommand({ type }: Command): Aid | null {
  switch (type) {
    case 'respawn':
    case 'reset':
    case 'twin':
    case 'sync':
      return null;
    case 'solver':
    case 'swap':
      return 'solver';
    case 'material':
      return 'materials';
    case 'vehicle':
    case 'tuning':
    case 'gravity':
      return type;
    case 'lift':
    case 'add':
    case 'assemble':
    case 'grab':
    case 'move':
    case 'release':
    case 'clear':
      return 'sandbox';
  }
}
