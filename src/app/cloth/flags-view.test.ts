import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { expect, it } from 'vitest';
import { Shading } from '../render/shading.js';
import { FlagsView } from './flags-view.js';
import { RibbonView } from './ribbon-view.js';

const SITES = Array.from({ length: 100 }, (_, i) => ({ foot: [0, 0, 2 * i], height: 1.2 }));

it('draws a hundred flags once each in six meshes as the ball passes them, and frees all that it made', () => {
  const scene = new Scene(new NullEngine());
  const shading = new Shading(scene);
  const materials = scene.materials.length;
  const [flags, ribbon] = [new FlagsView(shading, SITES), new RibbonView(shading)];
  for (let z = 0; z < 30; z += 0.5) {
    const ball = { position: [-0.7, 0.5, z], radius: 0.3 };
    flags.step(1 / 120, ball);
    ribbon.step(1 / 120, ball);
    flags.draw(1, [0, 2, z - 5]);
    const counts = scene.meshes.filter(({ name }) => name === 'flag').map((mesh) => mesh.thinInstanceCount);
    expect(counts).toEqual([96, 1, 1, 1, 1]);
  }
  expect(scene.meshes.filter(({ isVisible }) => isVisible)).toHaveLength(6);
  flags.dispose();
  ribbon.dispose();
  expect([scene.meshes.length, scene.materials.length]).toEqual([0, materials]);
});
