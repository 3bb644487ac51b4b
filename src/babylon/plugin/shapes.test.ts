import { PhysicsViewer } from '@babylonjs/core/Debug/physicsViewer.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateLines } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Rendering/edgesRenderer.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType, PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsMaterialCombineMode } from '@babylonjs/core/Physics/v2/physicsMaterial.js';
import * as shapes from '@babylonjs/core/Physics/v2/physicsShape.js';
import { describe, expect, it } from 'vitest';
import { expectNear, G } from '../../physics/conformance/fixtures.js';
import { at, openScene, PLUGINS, speedOf, v } from './test-scene.js';

const { BOX, SPHERE, CAPSULE, CYLINDER, CONVEX_HULL, MESH } = PhysicsShapeType;
const NO_TURN = Quaternion.Identity();

function bodyWith(scene, shape, motion = PhysicsMotionType.STATIC, position = v()) {
  const transformNode = Object.assign(new TransformNode('node', scene), { position });
  return { transformNode, body: Object.assign(new PhysicsBody(transformNode, motion, false, scene), { shape }) };
}

const heightAt = (scene, x, z) => scene.getPhysicsEngine().raycast(v(x, 20, z), v(x, -20, z)).hitPointWorld.y;

describe.each(PLUGINS)('shapes on %s', (kind) => {
  it.each([
    ['BOX', false],
    ['MESH', true],
    ['MESH', false],
  ])('every type lands on a CreateGround of type %s, right-handed: %s', async (type, rightHanded) => {
    const { scene, run } = await openScene(kind, { rightHanded });
    const ground = new PhysicsAggregate(CreateGround('ground', { width: 40, height: 40 }), PhysicsShapeType[type]);
    const bodies = [
      [CreateBox('box'), BOX],
      [CreateSphere('ball', { segments: 4 }), SPHERE, { radius: 0.5 }],
      [CreateCapsule('pill', { height: 1, radius: 0.25 }), CAPSULE],
      [CreateCapsule('round pill', { height: 1, radius: 0.5 }), CAPSULE],
      [CreateCylinder('drum', { height: 1 }), CYLINDER],
      [CreateBox('hull'), CONVEX_HULL],
      [CreateBox('mesh'), MESH],
      [CreateBox('source').createInstance('instance'), CONVEX_HULL],
    ].map(([mesh, shape, options], i) => {
      mesh.position.set(2 * i - 7, 0.7, 3.3);
      return new PhysicsAggregate(mesh, shape, Object.assign({ mass: 1 }, options));
    });
    run(0.6);
    expectNear(
      bodies.map((body) => at(body)[1]),
      bodies.map(() => 0.5),
      0.025,
    );
    expect(scene.getPhysicsEngine().raycast(v(0, 1, 9), v(0, -1, 9)).body === ground.body).toBe(true);
  });

  it('a ground mesh and a list of heights are height fields that lie the same way', async () => {
    const { scene } = await openScene(kind);
    const ground = CreateGround('hills', { width: 8, height: 8, subdivisions: 4, updatable: true });
    const vertices = ground.getVerticesData('position');
    for (let i = 0; i < vertices.length; i += 3) vertices[i + 1] = 0.25 * vertices[i] + 0.5 * vertices[i + 2] + 3;
    ground.updateVerticesData('position', vertices, true);
    bodyWith(scene, new shapes.PhysicsShapeGroundMesh(ground, scene));
    const heights = Float32Array.from(vertices.filter((_, i) => i % 3 === 1));
    bodyWith(scene, new shapes.PhysicsShapeHeightField(8, 8, 5, 5, heights, scene), undefined, v(20, 1, 0));
    expectNear([heightAt(scene, 3, -1.2), heightAt(scene, 23, -1.2)], [3.15, 4.15], 0.005);
  });

  it.each([false, true])('bodies rest on a ground that is moved and scaled, right-handed: %s', async (rightHanded) => {
    const { scene, box, run } = await openScene(kind, { rightHanded });
    const ground = CreateGround('hills', { width: 8, height: 8, subdivisions: 4, updatable: true });
    const vertices = ground.getVerticesData('position');
    for (let i = 0; i < vertices.length; i += 3)
      vertices[i + 1] = Number(vertices[i] >= 0) + 2 * Number(vertices[i + 2] > 0);
    ground.updateVerticesData('position', vertices, true);
    ground.position.set(10, -1, 0);
    ground.scaling.set(2, 0.5, 2);
    new PhysicsAggregate(ground, new shapes.PhysicsShapeGroundMesh(ground, scene), { mass: 0 }).body.disableSync = true;
    const crates = [
      [4, -4],
      [14, -4],
      [4, 6],
    ].map(([x, z]) => box([x, 2, z]));
    run(1.2);
    expectNear(
      crates.map((crate) => at(crate)[1]),
      [-0.5, 0, 0.5],
      0.02,
    );
  });

  it.each([CONVEX_HULL, MESH])('type %i takes a mesh that is flattened to a line or a point', async (type) => {
    const { run } = await openScene(kind);
    const meshes = [v(4, 0, 0), v()].map((scaling) => Object.assign(CreateBox('flat'), { scaling }));
    const bodies = meshes.map((mesh) => new PhysicsAggregate(mesh, type, { mass: 0 }));
    run(0.05);
    expect(bodies.map(({ shape }) => shape.type)).toEqual([type, type]);
  });

  it('a container places, scales and weighs its children, and loses one', async () => {
    const { scene } = await openScene(kind);
    const cube = new shapes.PhysicsShapeBox(v(), NO_TURN, v(1, 1, 1), scene);
    const ball = new shapes.PhysicsShapeSphere(v(), 0.5, scene);
    const [inner, outer] = [0, 1].map(() => new shapes.PhysicsShapeContainer(scene));
    ball.density = 0.001;
    inner.addChild(cube, v(2, 0, 0), Quaternion.RotationAxis(v(0, 0, 1), Math.PI / 2), v(4, 1, 1));
    outer.addChild(inner, v(0, 1, 0));
    outer.addChild(ball, v(-3, 0, 0), NO_TURN, v(3, 3, 3));
    const { body } = bodyWith(scene, outer);
    expectNear([heightAt(scene, 2, 0), heightAt(scene, -3, 0)], [3, 1.5], 1e-3);
    expect(scene.getPhysicsEngine().raycast(v(-3, 9, 0), v(-3, 0, 0)).shape === ball).toBe(true);
    expectNear(body.computeMassProperties().centerOfMass.asArray(), [2, 1, 0], 0.01);
    expectNear(outer.getBoundingBox().minimum.asArray(), [-4.5, -1.5, -1.5], 0.01);
    outer.removeChild(1);
    body.shape = outer;
    expect([outer.getNumChildren(), scene.getPhysicsEngine().raycast(v(-3, 9, 0), v(-3, 0, 0)).hasHit]).toEqual([
      1,
      false,
    ]);
  });

  it.each([BOX, CONVEX_HULL, MESH])('type %i follows a scaled, mirrored and parented node', async (type) => {
    const { scene, floor, run } = await openScene(kind);
    floor();
    const root = Object.assign(new TransformNode('root'), {
      position: v(5, 1, 0),
      scaling: v(2, 2, -2),
      rotation: v(0, Math.PI, 0),
    });
    const mesh = CreateBox('crate').bakeTransformIntoVertices(Matrix.Translation(1, 0, 0));
    Object.assign(mesh, { parent: root, position: v(1, 0, 0), scaling: v(1, 0.5, 1) });
    const crate = new PhysicsAggregate(mesh, type, { mass: 1, restitution: 0 });
    run(1);
    expectNear([...at(crate), heightAt(scene, 1, 0)], [3, 0.5, 0, 1], 0.025);
    expectNear(mesh.getBoundingInfo().boundingBox.centerWorld.asArray(), [1, 0.5, 0], 0.025);
    expect(mesh.scaling.asArray()).toEqual([1, 0.5, 1]);
  });

  it('an inertia that is given to a round hull is about its own axes', async () => {
    const { scene } = await openScene(kind);
    const cone = CreateCylinder('cone', { diameterTop: 0, diameterBottom: 2, height: 1 }, scene);
    const { body } = new PhysicsAggregate(cone, CONVEX_HULL, { mass: 1 });
    body.setMassProperties({ mass: 2, inertia: v(1, 0, 0) });
    body.applyAngularImpulse(v(1, 1, 1));
    expectNear(body.getAngularVelocity().asArray(), [0.5, 0, 0], 0.01);
  });

  it('a mesh with no vertices, or with lines alone, makes a shape that holds nothing up', async () => {
    const { scene, ball, run } = await openScene(kind);
    const lines = CreateLines('lines', { points: [v(-1, 0, 0), v(1, 0, 0), v(1, 0, 1)] }, scene);
    for (const mesh of [new Mesh('__root__', scene), lines])
      new PhysicsBody(mesh, PhysicsMotionType.STATIC, false, scene).shape = new shapes.PhysicsShapeMesh(mesh, scene);
    const faller = ball([0, 0.6, -1]);
    run(0.6);
    expect(at(faller)[1]).toBeLessThan(-1);
  });

  it('a ground mesh whose turn was baked in is still a height field', async () => {
    const { scene, run } = await openScene(kind);
    const ground = CreateGround('ground', { width: 8, height: 8, subdivisions: 4 }, scene);
    ground.setVerticesData(
      'position',
      ground.getVerticesData('position').map((value, i, all) => (i % 3 === 1 ? 1 + all[i - 1] / 4 : value)),
    );
    ground.rotation.y = Math.PI / 2;
    ground.bakeCurrentTransformIntoVertices();
    new PhysicsBody(ground, PhysicsMotionType.STATIC, false, scene).shape = new shapes.PhysicsShapeGroundMesh(
      ground,
      scene,
    );
    run(1 / 60);
    expect(heightAt(scene, 1, -3)).toBeCloseTo(1.75, 3);
  });

  it('a new thin instance takes the mass of the first, and not its gravity', async () => {
    const { scene } = await openScene(kind);
    const mesh = CreateBox('many', {}, scene);
    mesh.thinInstanceAdd(Matrix.Identity());
    const { body } = new PhysicsAggregate(mesh, BOX, { mass: 3 });
    body.setGravityFactor(0, 0);
    mesh.thinInstanceAdd(Matrix.Translation(2, 0, 0));
    body.updateBodyInstances();
    expect([body.getMassProperties(1).mass, body.getGravityFactor(1)]).toEqual([3, 1]);
  });

  it('a mesh shape takes in child meshes', async () => {
    const { scene } = await openScene(kind);
    const parent = Object.assign(CreateBox('parent'), { scaling: v(1, 2, 1) });
    Object.assign(CreateBox('child'), { parent, position: v(3, 1, 0) });
    bodyWith(
      scene,
      new shapes.PhysicsShape({ type: MESH, parameters: { mesh: parent, includeChildMeshes: true } }, scene),
    );
    expectNear(heightAt(scene, 3.1, 0.2), 3, 1e-3);
  });

  it('materials combine, and change in mid-run for every body of a shared shape', async () => {
    const { floor, box, run } = await openScene(kind);
    const ground = floor({ friction: 0.8 });
    const first = box([0, 0.1, 0], { friction: 0.2 }, [1, 0.2, 1]);
    const second = box([0, 0.1, 3], {}, [1, 0.2, 1]);
    second.body.shape = first.shape;
    const friction = () => {
      // Havok's contacts keep the material that they began with.
      for (const { body } of [first, second]) body.setLinearVelocity(v(0, 1, 0));
      run(0.4);
      for (const { body } of [first, second]) body.setLinearVelocity(v(8, 0, 0));
      run(0.5);
      return [first, second].map((slider) => (8 - speedOf(slider)[0]) / (G / 2));
    };
    expectNear(friction(), [0.2, 0.2], 0.02);
    first.shape.material = { friction: 0.4, frictionCombine: PhysicsMaterialCombineMode.ARITHMETIC_MEAN };
    expectNear(friction(), [0.6, 0.6], 0.02);
    expect(ground.shape.material.friction).toBe(0.8);
  });

  it('a restitution of over 1 makes a bumper', async () => {
    const { floor, ball, run } = await openScene(kind, { gravity: 0 });
    floor({ restitution: 1.5 });
    const struck = ball([0, 1, 0]);
    struck.body.setLinearVelocity(v(0, -4, 0));
    run(0.3);
    expectNear(speedOf(struck)[1], 6, 0.3);
  });

  it("a shape that was given nothing has Havok's defaults", async () => {
    const { scene } = await openScene(kind);
    const shape = new shapes.PhysicsShapeSphere(v(0, 1, 0), 1, scene);
    const { body } = bodyWith(scene, shape, PhysicsMotionType.DYNAMIC);
    const { friction, restitution } = shape.material;
    expect([friction, restitution, shape.density, shape.filterCollideMask]).toEqual([0.5, 0, 1000, -1]);
    const { mass, centerOfMass, inertia } = body.getMassProperties();
    expectNear(
      [mass / 4188.79, centerOfMass.y, inertia.x, body.getAngularDamping(), body.getLinearDamping()],
      [1, 1, 0.4, 0.1, 0],
      1e-3,
    );
  });

  it('masks and triggers let bodies through, from when they are set', async () => {
    const { floor, ball, run } = await openScene(kind);
    floor().shape.filterMembershipMask = 2;
    const balls = [0, 2, 4].map((x) => ball([x, 3, 0]));
    run(0.2);
    balls[1].shape.filterCollideMask = 1;
    balls[2].shape.isTrigger = true;
    run(1);
    expect(balls.map((each) => at(each)[1] > 0)).toEqual([true, false, false]);
  });

  it('thin instances fall, take their own settings, and grow and shrink in number', async () => {
    const { scene, floor, run } = await openScene(kind);
    floor();
    const mesh = CreateBox('crates');
    const matrices = new Float32Array(16 * 4);
    for (let i = 0; i < 4; i++)
      Matrix.RotationY(i)
        .setTranslation(v(3 * i, 2, 0))
        .copyToArray(matrices, 16 * i);
    mesh.thinInstanceSetBuffer('matrix', matrices, 16, false);
    mesh.thinInstanceCount = 3;
    const { body } = new PhysicsAggregate(mesh, BOX, { mass: 2, restitution: 0 });
    body.setGravityFactor(0, 1);
    mesh.thinInstanceCount = 4;
    body.updateBodyInstances();
    run(1);
    expectNear(
      [0, 1, 2, 3].map((i) => matrices[16 * i + 13]),
      [0.5, 2, 0.5, 0.5],
      0.01,
    );
    expectNear([matrices[32], matrices[34], body.getMassProperties(3).mass], [Math.cos(2), -Math.sin(2), 2], 0.02);
    expect(scene.getPhysicsEngine().raycast(v(6, 9, 0), v(6, 0, 0)).bodyIndex).toBe(2);
    mesh.thinInstanceCount = 2;
    body.updateBodyInstances();
    expect([body.numInstances, scene.getPhysicsEngine().getPhysicsPlugin().numBodies]).toEqual([2, 3]);
  });

  it('the PhysicsViewer shows a body where it is', async () => {
    const { scene, box, run } = await openScene(kind);
    const crate = box([0, 0, 0], {}, [1, 2, 3]);
    const viewer = new PhysicsViewer(scene);
    const shown = viewer.showBody(crate.body);
    viewer.showInertia(crate.body);
    run(0.1);
    expectNear(
      [0, 1, 2].map((axis) => Math.max(...shown.getVerticesData('position').filter((_, i) => i % 3 === axis))),
      [0.5, 1, 1.5],
      0.02,
    );
    expectNear(shown.position.asArray(), at(crate), 0.02);
    expect(shown.position.y).toBeLessThan(-0.02);
    viewer.dispose();
  });
});
