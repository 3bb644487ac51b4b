/** Many bodies on many joints. No formula gives their motion, but no joint should come apart. */
import { cos, sin } from '../../../core/math/elementary.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import * as scenes from '../../stress-scenes/linkages.js';
import { greatest, jointGaps, total } from '../../stress-scenes/measures.js';
import { times } from '../../stress-scenes/scene.js';
import type { Scene } from '../../stress-scenes/scene.js';
import { defineExperiment } from '../experiment.js';
import { MILLIMETRES, PERCENT, sceneSetup, sideBySide, worstSample } from '../scene-setup.js';
import type { SceneOptions } from '../scene-setup.js';

const ARC_PIECES = 64;

export const chain = defineExperiment({
  name: 'chain',
  title: 'A heavy load on a chain',
  description:
    'A chain of 1 kg links on ball joints falls from level with a far heavier ball on its end. The white arc is as far ' +
    'as the middle of the ball can get if the chain keeps its length.',
  formula: 'Σ gaps = 0, so |x| ≤ L',
  parameters: {
    links: { label: 'Links', unit: '', min: 4, max: 48, step: 1, default: 24, whole: true },
    load: { label: 'Load', unit: 'kg', min: 1, max: 1000, step: 1, default: 100 },
  },
  quantity: { label: 'Stretch', unit: '%' },
  headline: { label: 'Greatest stretch', unit: '%', tolerance: 0.01 },
  setup({ links, load }) {
    const scene = scenes.chain(links, load);
    const [reach] = scene.dynamics[links].position;
    const arc = times(ARC_PIECES + 1, (i): Vec3 => {
      const angle = (Math.PI * i) / ARC_PIECES;
      return [reach * cos(angle), -reach * sin(angle), 0];
    });
    return sceneSetup(scene, {
      duration: 5,
      from: [0.1, 0.15, 1],
      guides: [arc],
      framed: [...arc, [0, -1.4 * reach, 0]],
      watch: (bodies) => ({
        observe: () => (PERCENT * total(jointGaps(scene, bodies))) / scene.length,
        headline: worstSample,
      }),
    });
  },
});

const JOINED = {
  formula: 'gap = 0 at every joint',
  quantity: { label: 'Widest joint', unit: 'mm' },
  headline: { label: 'Widest joint at any time', unit: 'mm', tolerance: 0.1 },
};

function widestJoint(scene: Scene): SceneOptions['watch'] {
  return (bodies) => ({ observe: () => MILLIMETRES * greatest(jointGaps(scene, bodies)), headline: worstSample });
}

export const ragdolls = defineExperiment({
  name: 'ragdolls',
  title: 'Ragdolls in a heap',
  description:
    'Ragdolls of eleven parts fall on one another, so that contacts, joints and limits must all hold at once.',
  ...JOINED,
  parameters: { count: { label: 'Ragdolls', unit: '', min: 1, max: 100, step: 1, default: 8, whole: true } },
  setup({ count }) {
    const scene = scenes.ragdolls(count);
    const reach = 0.5 + greatest(scene.dynamics.map(({ position }) => Math.abs(position[0])));
    return sceneSetup(scene, {
      duration: 2,
      from: [0.1, 0.6, 1],
      ...sideBySide([0, 1, 0], [reach, 1, reach]),
      watch: widestJoint(scene),
    });
  },
});

export const net = defineExperiment({
  name: 'net',
  title: 'A net',
  description:
    'A square of balls, each on a ball joint to its neighbours, falls from level. Every mesh of it is a closed loop of ' +
    'joints. Held by its corners, the straight edge between them would need endless tension not to sag.',
  ...JOINED,
  parameters: {
    side: { label: 'Balls along a side', unit: '', min: 3, max: 32, step: 1, default: 8, whole: true },
    held: { label: 'Held by its', choices: ['edge', 'corners'], default: 'corners' },
  },
  setup({ side, held }) {
    const scene = scenes.net(side, held);
    const size = greatest(scene.dynamics.map(({ position }) => position[2]));
    return sceneSetup(scene, {
      duration: 2.5,
      from: [0.35, 0.45, 1],
      ...sideBySide([0, -size / 2, 0], [0.6 * size, 0.55 * size, size]),
      watch: widestJoint(scene),
    });
  },
});
