import { BroadPhase } from './collision/broad-phase';
import { Collider } from './collision/collider';
import { ContactCache } from './collision/contact-cache';
import { RecordList } from './collision/narrow/scratch';
import { NarrowPhase } from './collision/narrow-phase';
import { Pair } from './collision/pair';
import { createPairPools } from './collision/pair-pools';
import { PlacedShape } from './collision/placed-shape';
import { Joint } from './constraints/joints/joint';
import { Solver } from './constraints/solver';
import { Body, BODY_EXTRA_BYTES, Motion } from './dynamics/body';
import { Vec3 } from './math/vec3';
import { List } from './memory/list';
import { Pool } from './memory/pool';
import { create } from './memory/records';
import { Query } from './queries/query';
import { ShapeHit } from './queries/shape-queries';

/** All that the kernel knows. Every function is handed it, and the module itself keeps nothing. */
@unmanaged
export class World {
  gravity: Vec3;
  /** Both in order of id. */
  bodies: List<Body>;
  joints: List<Joint>;
  bodyPool: Pool;
  pairPools: usize;
  /** What a joint to the world is joined to. */
  ground: Body;
  /** The dynamic bodies that are awake, and the kinematic ones that move. */
  awake: List<Body>;
  driven: List<Body>;
  isAwakeInOrder: bool;
  sleeperCount: i32;
  broadPhase: BroadPhase;
  /** Whether bodies have moved since their colliders were last placed. */
  areCollidersStale: bool;

  /** Of the part of a step that is being taken, and whether it is the first and the last. */
  dt: f64;
  isFirstPart: bool;
  isLastPart: bool;
  partCount: u32;

  // The rest is storage that holds nothing from one call to the next.
  solver: Solver;
  narrowPhase: NarrowPhase;
  shapeHit: ShapeHit;
  shapeHits: RecordList<ShapeHit>;
  query: Query;
  /** Of the awake bodies, each one's together. */
  contacts: List<u8>;
  /** The root of each that is awake. */
  islands: List<Body>;
  batch: List<Body>;
  disturbed: List<Body>;
  wakingPairs: List<Pair>;
  deflected: List<Body>;
  owners: List<Collider>;
  fixedShapes: List<PlacedShape>;
  fixedCaches: List<ContactCache>;
  /** What a call hands to JavaScript. */
  output: List<u8>;
}

export function createWorld(): World {
  const world = create<World>();
  world.gravity = create<Vec3>();
  world.bodies = create<List<Body>>();
  world.bodyPool = create<Pool>();
  world.pairPools = createPairPools();
  world.joints = create<List<Joint>>();
  world.ground = create<Body>(BODY_EXTRA_BYTES);
  world.ground.motion = Motion.Static;
  world.ground.rotation.w = 1;
  world.ground.followState();
  world.awake = create<List<Body>>();
  world.driven = create<List<Body>>();
  world.broadPhase = BroadPhase.create();
  world.solver = Solver.create();
  world.narrowPhase = create<NarrowPhase>();
  world.shapeHit = create<ShapeHit>();
  world.shapeHits = create<RecordList<ShapeHit>>();
  world.query = create<Query>();
  world.contacts = create<List<u8>>();
  world.islands = create<List<Body>>();
  world.batch = create<List<Body>>();
  world.disturbed = create<List<Body>>();
  world.wakingPairs = create<List<Pair>>();
  world.deflected = create<List<Body>>();
  world.owners = create<List<Collider>>();
  world.fixedShapes = create<List<PlacedShape>>();
  world.fixedCaches = create<List<ContactCache>>();
  world.output = create<List<u8>>();
  return world;
}
