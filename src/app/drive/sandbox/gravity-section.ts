import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Widget } from '../../panels/action-buttons.js';
import type { DriveHost } from '../drive-host.js';
import { choices, note, section, slider } from './fields.js';
import { toDial, toVector } from './gravity-dial.js';
import type { GravityDial } from './gravity-dial.js';

/** In m/s². */
const STRENGTHS = { None: 0, Moon: 1.62, Mars: 3.71, Earth: 9.8, Jupiter: 24.79 } as const;
/** In m/s² or degrees: more than single precision loses, and less than a slider's step. */
const SAME = 1e-3;

export function gravitySection(host: DriveHost): Widget {
  let dial: GravityDial = { strength: 0, tilt: 0, bearing: 0 };
  const read = (): GravityDial => (dial = toDial(host.session.world.gravity, dial));
  const write = (changes: Partial<GravityDial>): void => {
    dial = { ...read(), ...changes };
    host.run.apply({ type: 'gravity', gravity: toVector(dial) });
  };
  const aim = (direction: Vec3): void => write({ ...toDial(direction, dial), strength: read().strength });
  const preset = (label: string, key: keyof GravityDial, value: number) => ({
    label,
    choose: () => write({ [key]: value }),
    chosen: () => Math.abs(read()[key] - value) < SAME,
  });
  const field = (key: keyof GravityDial) => ({
    read: () => read()[key],
    write: (value: number) => write({ [key]: value }),
  });
  const degrees = (value: number): string => `${Math.round(value)}°`;

  return section('Gravity', [
    choices(
      'Strength presets',
      Object.entries(STRENGTHS).map(([label, value]) => preset(label, 'strength', value)),
    ),
    slider({ label: 'Strength', range: [0, 30, 0.1], format: (it) => `${it.toFixed(1)} m/s²`, ...field('strength') }),
    choices('Direction presets', [
      preset('Down', 'tilt', 0),
      preset('Up', 'tilt', 180),
      { label: 'Ahead', choose: () => aim(host.session.frame.forward) },
      { label: 'Under the vehicle', choose: () => aim(vec3.negate(host.session.frame.up)) },
    ]),
    slider({ label: 'Tilt', range: [0, 180, 1], format: degrees, ...field('tilt') }),
    slider({ label: 'Bearing', range: [-180, 180, 1], format: degrees, ...field('bearing') }),
    note(() => (host.session.board ? 'The board holds to its surface, and feels gravity only in flight.' : '')),
  ]);
}
