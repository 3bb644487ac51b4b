import { DistanceConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { describe, expect, it } from 'vitest';
import { expectNear } from '../../physics/conformance/fixtures.js';
import { at, openScene, v } from './test-scene.js';

/** A pendulum, which loses its swing on Havok, and a ball that is pushed along. */
function play({ scene, floor, ball, run }) {
  floor();
  const [post, bob, pushed] = [ball([0, 5, 0], { mass: 0 }), ball([2, 5, 0]), ball([0, 0.5, 9])];
  post.body.addConstraint(bob.body, new DistanceConstraint(2, scene));
  run(3, () => pushed.body.applyForce(v(1, 0, 0), pushed.transformNode.position));
  return { bob, pushed };
}

describe('the plugin with both solvers', () => {
  it('runs ours as if alone, and Havok beside it on the same inputs', async () => {
    const [both, ours, havok] = [await openScene('both'), await openScene('custom'), await openScene('havok')];
    const [{ bob, pushed }, , onHavok] = [both, ours, havok].map(play);
    const { twin, world, solver } = both.plugin;
    expect([solver, world.stateHash(), ours.plugin.twin]).toEqual(['both', ours.plugin.world.stateHash(), null]);
    expectNear(
      [bob, pushed].flatMap(({ body }) => twin.poseOf(body).position.asArray()),
      [onHavok.bob, onHavok.pushed].flatMap(at),
      1e-3,
    );
    const gaps = [bob, pushed].map(({ body, transformNode }) =>
      twin.poseOf(body).position.subtract(transformNode.position).length(),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.01);
    expectNear(twin.furthest.distance, Math.max(...gaps), 1e-9);
    twin.align();
    expect(twin.furthest.distance).toBeLessThan(1e-5);
  });

  it("draws the twin's moving bodies while it is asked to, and stops on a switch to one solver", async () => {
    const host = await openScene('both', { outlines: true });
    const { scene, plugin, run } = host;
    const { bob } = play(host);
    const outlines = () => scene.meshes.filter(({ name }) => name === 'outlines on Havok');
    expect(outlines()).toHaveLength(2);
    expectNear(
      outlines()[0].thinInstanceGetWorldMatrices()[0].getTranslation().asArray(),
      plugin.twin.poseOf(bob.body).position.asArray(),
      1e-5,
    );
    plugin.twin.outlines = false;
    run(0.1);
    expect(outlines()).toHaveLength(0);
    plugin.twin.outlines = true;
    run(0.1);
    await plugin.switchSolver('custom');
    expect([outlines().length, plugin.twin, plugin.solver]).toEqual([0, null, 'custom']);
  });
});
