/** Our Babylon plugin beside Havok's own: a whole physics frame, a snapshot, and the download. */
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { IPhysicsEnginePluginV2 } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createPhysicsPlugin } from '../../src/babylon/plugin/create-plugin.js';
import { Random } from '../../src/core/math/random.js';
import { loadHavok } from '../../src/physics/havok/havok-module.js';
import type { Group, Row, Verdict } from '../group.js';
import { downloadSizes } from '../plugin-download.js';
import { ratiosTo, timeInTurn } from '../timing.js';
import type { Trial } from '../timing.js';

/** Long enough for the last cubes to land, and too short for many to fall asleep. */
const FRAMES = 120;
const LAYERS = 10;
/** In metres: a cube's side, and from one to the next at the start. */
const [SIDE, PITCH] = [0.5, 0.9];
/** Snapshots are timed once the cubes have begun to heap up. */
const [FRAMES_BEFORE_SNAPSHOT, SNAPSHOTS] = [70, 30];

interface Shower {
  readonly frames: (count: number) => void;
  readonly finish: () => Verdict;
}

/** Cubes, as the thin instances of one mesh, that fall tumbling on a floor. */
function shower(plugin: IPhysicsEnginePluginV2, count: number): Shower {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  scene.enablePhysics(new Vector3(0, -9.81, 0), plugin);
  const floor = Object.assign(CreateBox('floor', { width: 200, height: 2, depth: 200 }, scene), {
    position: new Vector3(0, -1, 0),
  });
  const cubes = CreateBox('cubes', { size: SIDE }, scene);
  const matrices = new Float32Array(16 * count);
  const across = Math.ceil(Math.sqrt(count / LAYERS));
  const random = new Random(1);
  for (let i = 0; i < count; i++) {
    const place = new Vector3(i % across, 1 + Math.floor(i / (across * across)), Math.floor(i / across) % across).scale(
      PITCH,
    );
    Matrix.RotationYawPitchRoll(random.next(), random.next(), random.next())
      .setTranslation(place)
      .copyToArray(matrices, 16 * i);
  }
  cubes.thinInstanceSetBuffer('matrix', matrices, 16, false);
  const [, { body }] = [floor, cubes].map(
    (mesh, mass) => new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass, friction: 0.5 }, scene),
  );
  const frames = (many: number): void => {
    for (let i = 0; i < many; i++) scene._advancePhysicsEngineStep(1000 / 60);
  };
  // Ours makes its bodies in the first frame, and Havok's at once.
  frames(1);
  const finish = (): Verdict => {
    const heights = matrices.subarray(0, 16 * body.numInstances).filter((_, i) => i % 16 === 13);
    engine.dispose();
    const strays = heights.filter((y) => !(y > 0.4 * SIDE && y < LAYERS * PITCH * 0.75)).length;
    return strays > 0 ? { fault: `${strays} cubes are not in the heap` } : {};
  };
  return { frames, finish };
}

function frameRow(count: number): Row {
  const prepare = async (name: string): Promise<Trial> => {
    const { frames, finish } = shower(
      name === 'ours' ? await createPhysicsPlugin() : new HavokPlugin(true, await loadHavok()),
      count,
    );
    return { run: () => frames(FRAMES), finish };
  };
  return {
    name: `frame-${count}`,
    label: `A physics frame of ${count.toLocaleString('en')} thin instances`,
    unit: ' x',
    target: 1,
    measure: async ({ contenders, repeats }) =>
      ratiosTo('havok', await timeInTurn([...new Set([...contenders, 'havok'])], repeats, prepare)),
  };
}

function rollbackRow(call: 'snapshot' | 'restore'): Row {
  const prepare = async (name: string): Promise<Trial> => {
    const plugin = await createPhysicsPlugin();
    const { frames, finish } = shower(plugin, 1000);
    frames(FRAMES_BEFORE_SNAPSHOT);
    const earlier = plugin.snapshot();
    frames(1);
    const saved = [earlier, plugin.snapshot()];
    const once =
      name === 'step'
        ? () => frames(1)
        : call === 'snapshot'
          ? () => plugin.snapshot()
          : (i: number) => plugin.restore(saved[i % 2]);
    const run = (): void => {
      for (let i = 0; i < SNAPSHOTS; i++) once(i);
    };
    return { run, finish };
  };
  return {
    name: call,
    label: `${call}() of 1,000 bodies, over a step`,
    unit: ' x',
    target: 1,
    measure: async ({ repeats }) => ({
      ours: ratiosTo('step', await timeInTurn(['step', call], repeats, prepare))[call],
    }),
  };
}

const download: Row = {
  name: 'download',
  label: 'The download, gzipped',
  unit: ' x',
  target: 0.5,
  async measure() {
    const sizes = await downloadSizes();
    const figure = (bytes: number) => ({ value: bytes / sizes.havok, note: `${Math.round(bytes / 1000)} kB` });
    return { ours: figure(sizes.ours), havok: figure(sizes.havok) };
  },
};

export const plugin: Group = {
  name: 'plugin',
  title: "The Babylon plugin, as a multiple of Havok's",
  contenders: ['ours', 'havok'],
  rows: [frameRow(1000), frameRow(10_000), rollbackRow('snapshot'), rollbackRow('restore'), download],
};
