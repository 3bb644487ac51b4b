/** Jolt's default build, on one thread, with its default solver settings and the usual two layers. */
import loadJolt from 'jolt-physics';
import { MASS, STEP } from '../../src/compare/stress-scenes/scene.js';
import type { SceneBody } from '../../src/compare/stress-scenes/scene.js';
import { IDENTITY } from '../../src/core/math/quat.js';
import type { Quat } from '../../src/core/math/quat.js';
import { read, ZERO } from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { Shape } from '../../src/physics/shape.js';
import { shapeCache, SPEED_LIMIT, unsupported } from './engine.js';
import type { EngineScene, Simulation } from './engine.js';

const Jolt = await loadJolt();

const STATIC = 0;
const MOVING = 1;
const LAYERS = 2;
/** Jolt drops the contacts that do not fit. A body in a pile has about six neighbours, each shared by two. */
const PAIRS_PER_BODY = 16;
/** Jolt's default rounding of a box's edges, in metres. It may not exceed a half extent. */
const CONVEX_RADIUS = 0.05;

const fromVector = (v: loadJolt.Vec3 | loadJolt.RVec3): Vec3 => [v.GetX(), v.GetY(), v.GetZ()];
const fromRotation = (q: loadJolt.Quat): Quat => [q.GetX(), q.GetY(), q.GetZ(), q.GetW()];

function createInterface(scene: EngineScene): loadJolt.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(LAYERS);
  pairs.EnableCollision(STATIC, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(LAYERS, LAYERS);
  for (const layer of [STATIC, MOVING]) {
    const tree = new Jolt.BroadPhaseLayer(layer);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    Jolt.destroy(tree);
  }
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = scene.statics.length + scene.dynamics.length;
  settings.mMaxContactConstraints = Math.max(settings.mMaxContactConstraints, PAIRS_PER_BODY * scene.dynamics.length);
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, LAYERS, pairs, LAYERS);
  const jolt = new Jolt.JoltInterface(settings);
  Jolt.destroy(settings);
  return jolt;
}

export function simulate(scene: EngineScene): Simulation {
  const { careful = false } = scene;
  const jolt = createInterface(scene);
  const system = jolt.GetPhysicsSystem();
  const bodies = system.GetBodyInterface();

  // Nothing that is made with `new` here is garbage collected.
  const owned: object[] = [];
  const own = <T extends object>(made: T): T => (owned.push(made), made);
  const scratch = own(new Jolt.Vec3());
  const point = own(new Jolt.RVec3());
  const turn = own(new Jolt.Quat());
  const vector = (v: Vec3): loadJolt.Vec3 => (scratch.Set(...v), scratch);

  system.SetGravity(vector([0, -scene.gravity, 0]));
  const shapes = shapeCache((shape: Shape) => {
    if (shape.type === 'sphere') return new Jolt.SphereShape(shape.radius);
    if (shape.type === 'box')
      return new Jolt.BoxShape(vector(shape.halfExtents), Math.min(CONVEX_RADIUS, ...shape.halfExtents));
    if (shape.type === 'hull') {
      const hull = own(new Jolt.ConvexHullShapeSettings());
      for (let i = 0; i < shape.points.length; i += 3) hull.mPoints.push_back(vector(read(shape.points, i)));
      return hull.Create().Get();
    }
    if (shape.type !== 'mesh') return unsupported(shape);
    const [triangles, triangle] = [own(new Jolt.TriangleList()), own(new Jolt.Triangle())];
    for (let i = 0; i < shape.indices.length; i++) {
      const corner = triangle.get_mV(i % 3);
      [corner.x, corner.y, corner.z] = read(shape.positions, 3 * shape.indices[i]);
      if (i % 3 === 2) triangles.push_back(triangle);
    }
    return own(new Jolt.MeshShapeSettings(triangles)).Create().Get();
  });

  function add(body: SceneBody, dynamic: boolean): loadJolt.Body {
    point.Set(...body.position);
    turn.Set(...(body.rotation ?? IDENTITY));
    const motion = dynamic ? Jolt.EMotionType_Dynamic : Jolt.EMotionType_Static;
    const settings = new Jolt.BodyCreationSettings(
      shapes.get(body.shape),
      point,
      turn,
      motion,
      dynamic ? MOVING : STATIC,
    );
    settings.mFriction = scene.friction;
    settings.mRestitution = scene.restitution;
    if (dynamic) {
      settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
      settings.mMassPropertiesOverride.mMass = MASS;
      settings.mLinearDamping = settings.mAngularDamping = 0;
      settings.mMaxLinearVelocity = settings.mMaxAngularVelocity = SPEED_LIMIT;
      settings.mLinearVelocity = vector(body.velocity ?? ZERO);
      settings.mAngularVelocity = vector(body.angularVelocity ?? ZERO);
      settings.mAllowSleeping = false;
      settings.mApplyGyroscopicForce = settings.mEnhancedInternalEdgeRemoval = careful;
      if (careful) settings.mMotionQuality = Jolt.EMotionQuality_LinearCast;
    }
    const made = bodies.CreateBody(settings);
    Jolt.destroy(settings);
    bodies.AddBody(made.GetID(), dynamic ? Jolt.EActivation_Activate : Jolt.EActivation_DontActivate);
    return made;
  }

  for (const body of scene.statics) add(body, false);
  const dynamics = scene.dynamics.map((body) => add(body, true));
  system.OptimizeBroadPhase();

  const query = system.GetNarrowPhaseQuery();
  const ray = own(new Jolt.RRayCast());
  const { mOrigin: rayOrigin, mDirection: rayDirection } = ray;
  const raySettings = own(new Jolt.RayCastSettings());
  const collector = own(new Jolt.CastRayClosestHitCollisionCollector());
  const hit = collector.mHit;
  const anyTree = own(new Jolt.BroadPhaseLayerFilter());
  const anyLayer = own(new Jolt.ObjectLayerFilter());
  const anyBody = own(new Jolt.BodyFilter());
  const anyShape = own(new Jolt.ShapeFilter());

  return {
    step: () => jolt.Step(STEP, 1),
    states: () =>
      dynamics.map((body) => ({
        position: fromVector(body.GetPosition()),
        rotation: fromRotation(body.GetRotation()),
        velocity: fromVector(body.GetLinearVelocity()),
        angularVelocity: fromVector(body.GetAngularVelocity()),
      })),
    raycast([x, y, z], [dx, dy, dz], length) {
      rayOrigin.Set(x, y, z);
      rayDirection.Set(dx * length, dy * length, dz * length);
      collector.Reset();
      query.CastRay(ray, raySettings, collector, anyTree, anyLayer, anyBody, anyShape);
      return collector.HadHit() ? hit.mFraction * length : Infinity;
    },
    dispose() {
      for (const made of [...owned, jolt]) Jolt.destroy(made);
    },
  };
}
