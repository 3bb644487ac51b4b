import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterEach, describe, expect, it } from 'vitest';
import { DriveSession } from '../../drive/drive-session.js';
import * as vec3 from '../../core/math/vec3.js';
import { builtInTrack } from '../../track/built-in.js';
import { Shading } from '../render/shading.js';
import { DriveView } from './drive-view.js';

const open = [];
afterEach(() => open.splice(0).forEach((resource) => resource.dispose()));

async function driving(track = builtInTrack('mobius')) {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  const session = await DriveSession.create({ track, solver: 'havok' });
  open.push(session, engine);
  const view = new DriveView({ shading: new Shading(scene), surround() {} }, session);
  for (let i = 0; i < 60; i++) {
    session.step({ throttle: 1 });
    view.afterStep();
  }
  return { scene, session, view };
}

describe('DriveView', () => {
  it('draws the vehicle between its last two steps', async () => {
    const { session, view } = await driving();
    const before = session.body.position;
    session.step({ throttle: 1 });
    view.afterStep();
    expect(vec3.distance(view.draw(0.25, 0).position, vec3.lerp(before, session.body.position, 0.25))).toBeLessThan(
      1e-9,
    );
  });

  it('does not move the picture at a switch of solver', async () => {
    const { session, view } = await driving();
    const { position } = view.draw(0.3, 0);
    await session.switchSolver('custom');
    expect(view.draw(0.3, 0).position).toEqual(position);
  });

  it('snaps to the start at a reset', async () => {
    const { session, view } = await driving();
    session.reset();
    expect(view.draw(0.3, 0).position).toEqual(session.body.position);
  });

  it('follows bodies as they come and go, with one mesh for all boxes', async () => {
    const { scene, session, view } = await driving();
    const boxes = [1, 2, 3].map((size) => session.world.addBody({ shape: { type: 'box', halfExtents: [size, 1, 1] } }));
    view.draw(1, 0);
    expect(scene.getMeshByName('box').thinInstanceCount).toBe(3);
    for (const box of boxes) session.world.removeBody(box);
    view.draw(1, 0);
    expect(scene.getMeshByName('box')).toBeNull();
  });

  it('draws the boxes of a course once, as its surface, and not again as props', async () => {
    const track = builtInTrack('boxes');
    const { scene, view } = await driving({ ...track, props: [], movingProps: [], joints: [] });
    view.draw(1, 0);
    expect(scene.getMeshByName('box')).toBeNull();
  });

  it('leaves nothing behind, even after a change of vehicle', async () => {
    const { scene, session, view } = await driving();
    view.draw(1, 0);
    session.switchVehicle();
    view.draw(1, 0);
    expect(scene.getMeshByName('ball')).not.toBeNull();
    view.dispose();
    expect([scene.meshes.length, scene.materials.length, scene.geometries.length]).toEqual([0, 0, 0]);
  });
});
