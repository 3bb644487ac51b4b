import { Ray } from '@babylonjs/core/Culling/ray.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { describe, expect, test } from 'vitest';
import { createColliders } from '../babylon.js';
import { buildColliders } from '../colliders/colliders.js';
import { collidersToGlb } from '../colliders/export/collider-glb.js';
import { robot } from '../colliders/samples/robot.js';
import { census, createHost } from './test-host.js';

const { STATIC, DYNAMIC } = PhysicsMotionType;

/** Four solids, off centre and turned, each drawn exactly as its collision mesh is. */
function kit(scene: Scene) {
  const root = new TransformNode('kit', scene);
  const solids = {
    UBX: CreateBox('Crate', { width: 1, height: 2, depth: 0.7 }, scene),
    USP: CreateSphere('Ball', { segments: 16 }, scene),
    UCP: CreateCapsule('Pill', { height: 2, radius: 0.4, tessellation: 24, capSubdivisions: 8 }, scene),
    UCX: CreateCylinder('Cone', { diameterTop: 0.3, tessellation: 5 }, scene),
  };
  Object.entries(solids).forEach(([prefix, mesh], i) => {
    mesh.parent = root;
    mesh.position.set(9 * i + 2, i, 3 - i);
    mesh.rotation.set(0.3, i, 0.5);
    mesh.clone(`${prefix}_${mesh.name}`);
  });
  return { root, drawn: Object.values(solids) };
}

function gap(scene: Scene, ray: Ray, mesh: ReturnType<typeof CreateBox>) {
  const hit = scene.getPhysicsEngine()!.raycast(ray.origin, ray.origin.add(ray.direction.scale(ray.length)));
  return Math.abs((hit.hasHit ? hit.hitDistance : Infinity) - ray.intersectsMesh(mesh).distance);
}

/** The worst difference between where rays meet the shapes and where they meet what is drawn. */
function worstGap(scene: Scene, mesh: ReturnType<typeof CreateBox>) {
  const centre = mesh.computeWorldMatrix(true).getTranslation();
  const gaps = Array.from({ length: 12 }, (_, i) => {
    const out = new Vector3(Math.sin(2.4 * i), Math.cos(1.1 * i), Math.cos(2.4 * i)).normalize();
    return gap(scene, new Ray(centre.add(out.scale(3.5)), out.negate(), 4), mesh);
  });
  return Math.max(...gaps);
}

describe.each([false, true])('right-handed: %s', (rightHanded) => {
  test.each([
    [[1, 1, 1], 'box sphere capsule hull'],
    [[2, 2, -2], 'box sphere capsule hull'],
    [[-1, -1, 1], 'box sphere capsule hull'],
    [[2, 1, 1.5], 'hull hull hull hull'],
    [[-1, 2, 1.5], 'hull hull hull hull'],
  ])('at a scale of %j, rays meet the shapes where they meet the model', async (scale, kinds) => {
    for (const parented of [false, true]) {
      const { scene, run } = await createHost({ rightHanded });
      const { root, drawn } = kit(scene);
      const scaled = parented ? (root.parent = new TransformNode('level', scene)) : root;
      scaled.scaling.fromArray(scale);
      root.position.set(5, -2, 7);
      root.rotation.set(0.2, 1, -0.4);
      const { parts, warnings, body } = createColliders(root, { motion: parented ? STATIC : DYNAMIC });
      expect(warnings).toEqual([]);
      expect(parts.map(({ kind }) => kind).join(' ')).toBe(kinds);
      expect(parts.map(({ mesh }) => mesh)).toEqual(drawn.map(({ name }) => name));
      if (!parented) body!.setAngularVelocity(new Vector3(1, 2, 3));
      run(0.1);
      // A true sphere lies outside the facets that stand for it.
      drawn.forEach((mesh, i) =>
        expect(worstGap(scene, mesh), `${mesh.name}, parented: ${parented}`).toBeLessThan(
          [0.002, 0.04, 0.04, 0.002][i],
        ),
      );
    }
  });

  test("a GLB from Babylon's loader has the shapes of the importer, and falls without flipping", async () => {
    const { scene, run } = await createHost({ rightHanded });
    const set = buildColliders(robot());
    const options = { pluginExtension: '.glb', pluginOptions: { gltf: { skipMaterials: true } } };
    const loaded = await LoadAssetContainerAsync(await collidersToGlb(set), scene, options);
    loaded.addAllToScene();
    const [root, ...meshes] = loaded.meshes;
    root.scaling.scaleInPlace(3);
    root.rotate(Vector3.Up(), 0.7);
    const before = root.computeWorldMatrix(true).clone();
    const { parts, body } = createColliders(root, { motion: DYNAMIC, mass: 40 });
    expect(parts.map(({ name, kind, mesh }) => [name, kind, mesh])).toEqual(
      set.colliders.map(({ name, kind, mesh }) => [name, kind, mesh]),
    );
    expect(meshes.filter((mesh) => mesh.isVisible).map(({ name }) => name)).toEqual(
      set.renderMeshes.map(({ name }) => name),
    );
    expect(body!.getMassProperties().mass).toBeCloseTo(40);
    run(0.2);
    expect(root.position.y).toBeLessThan(-0.1);
    const after = root.computeWorldMatrix(true);
    for (let i = 0; i < 12; i++) expect(after.m[i]).toBeCloseTo(before.m[i], 4);
  });
});

test('instances, thin instances and a node split by its materials all count', async () => {
  const { scene } = await createHost();
  const root = new TransformNode('yard', scene);
  const source = CreateBox('Crate', {}, scene);
  source.parent = source.createInstance('ubx_Crate').parent = root;
  const thin = CreateBox('UBX_Crate_01', {}, scene);
  thin.thinInstanceAdd([Matrix.Translation(3, 1, 0), Matrix.Translation(6, 2, 0)]);
  const split = new TransformNode('UBX_Crate_02', scene);
  split.position.set(9, 3, 0);
  thin.parent = split.parent = root;
  for (const half of [0, 1]) {
    const mesh = CreateBox(`UBX_Crate_02_primitive${half}`, {}, scene);
    mesh.setIndices(mesh.getIndices()!.slice(18 * half, 18 * half + 18));
    mesh.parent = split;
  }
  const { parts, warnings } = createColliders(root, { motion: STATIC });
  expect([parts.map(({ kind }) => kind), warnings]).toEqual([['box', 'box', 'box', 'box'], []]);
  for (const i of [0, 1, 2, 3]) {
    const hit = scene.getPhysicsEngine()!.raycast(new Vector3(3 * i, 9, 0), new Vector3(3 * i, -9, 0));
    expect(hit.hitPointWorld.y).toBeCloseTo(i + 0.5, 4);
  }
});

test('dispose leaves nothing and shows the collision meshes again; so does that of the root or the scene', async () => {
  const host = await createHost();
  const { root } = kit(host.scene);
  const [before, objects] = [census(host), host.havok.HP_GetStatistics()[1]];
  const colliders = createColliders(root, { motion: STATIC });
  expect(root.getChildMeshes().filter((mesh) => mesh.isVisible)).toHaveLength(4);
  colliders.dispose();
  colliders.dispose();
  expect(census(host)).toEqual(before);
  expect(root.getChildMeshes().filter((mesh) => mesh.isVisible)).toHaveLength(8);
  createColliders(root, { motion: DYNAMIC });
  root.dispose();
  expect(host.havok.HP_GetStatistics()[1]).toEqual(objects);
  const other = await createHost();
  expect(createColliders(kit(other.scene).root).body).toBeNull();
  other.scene.dispose();
  expect(host.havok.HP_GetStatistics()[1]).toEqual(objects);
});

test('a faulty mesh earns a warning, and a model with nothing to use is refused', async () => {
  const { scene } = await createHost();
  const egg = CreateSphere('UBX_Egg', { segments: 4 }, scene);
  expect(createColliders(egg).warnings.join()).toMatch(/UBX_Egg: .*box/);
  expect(() => createColliders(egg, { strict: true })).toThrow('"UBX_Egg" has no usable collision mesh');
  expect(() => createColliders(CreateBox('Crate', {}, scene))).toThrow('"Crate" has no collision mesh');
  expect(() => createColliders(egg, { motion: 'static' as never })).toThrow('motion must be a PhysicsMotionType');
  expect(() => createColliders(scene.meshes as never)).toThrow("root must be a model's root node");
  const { root } = kit(scene);
  root.rotation.set(0.2, 1, -0.4);
  root.parent = egg;
  egg.scaling.x = 2;
  expect(() => createColliders(root, { motion: DYNAMIC })).toThrow('scaled unevenly');
  root.dispose();
  egg.scaling.setAll(0);
  expect(() => createColliders(egg)).toThrow('scale of zero');
});
