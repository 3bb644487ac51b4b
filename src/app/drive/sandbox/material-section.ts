import { DEFAULT_MATERIALS } from '../../../drive/sandbox/sandbox.js';
import type { Material, MaterialTarget } from '../../../drive/sandbox/sandbox.js';
import type { Widget } from '../../panels/action-buttons.js';
import type { DriveHost } from '../drive-host.js';
import { choices, note, section, slider } from './fields.js';

const TARGETS: readonly (readonly [MaterialTarget, string])[] = [
  ['props', 'Loose bodies'],
  ['track', 'Track'],
  ['ball', 'Driven ball'],
];
const PRESETS: Readonly<Record<string, Material>> = {
  Ice: { friction: 0.02, restitution: 0.05, rollingResistance: 0 },
  Rubber: { friction: 1.2, restitution: 0.85, rollingResistance: 0 },
  Steel: { friction: 0.35, restitution: 0.5, rollingResistance: 0 },
  Felt: { friction: 0.9, restitution: 0, rollingResistance: 0.15 },
};
const SLIDERS = [
  ['friction', 'Friction', 2],
  ['restitution', 'Bounce', 1],
  ['rollingResistance', 'Rolling drag', 0.5],
] as const;

function havokGap({ run, session }: DriveHost, { rollingResistance }: Material): string {
  if (run.twin) return 'Havok has no rolling resistance, so rolling drag acts on the Custom side alone.';
  if (session.solver === 'havok') return 'Havok has no rolling resistance, so rolling drag has no effect now.';
  return rollingResistance > 0 ? 'Havok has no rolling resistance, so rolling drag will stop at a switch to it.' : '';
}

export function materialSection(host: DriveHost): Widget {
  let target: MaterialTarget = 'props';
  const read = (): Material => ({ ...DEFAULT_MATERIALS[target], ...host.session.sandbox.materials[target] });
  const write = (changes: Partial<Material>): void => host.run.apply({ type: 'material', target, ...changes });
  const presets = ['Plain', ...Object.keys(PRESETS)].map((label) => {
    const material = (): Material => PRESETS[label] ?? DEFAULT_MATERIALS[target];
    return {
      label,
      choose: () => write(material()),
      chosen: () => SLIDERS.every(([key]) => read()[key] === material()[key]),
    };
  });
  const targets = TARGETS.map(([name, label]) => ({
    label,
    choose: () => (target = name),
    chosen: () => target === name,
  }));

  return section('Materials', [
    choices('Material of', targets, 'choices segments'),
    choices('Material presets', presets),
    ...SLIDERS.map(([key, label, max]) =>
      slider({
        label,
        range: [0, max, 0.01],
        format: (value) => value.toFixed(2),
        read: () => read()[key],
        write: (value) => write({ [key]: value }),
      }),
    ),
    note(() => havokGap(host, read()), 'note havok-gap'),
    note(() => 'A pair uses the lower friction, and the higher bounce and drag.'),
  ]);
}
