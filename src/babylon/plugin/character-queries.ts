/**
 * Babylon's `PhysicsCharacterController` does its own moving, but asks what is round it through seven functions of
 * Havok's module, which it finds on the plugin. These answer them from the world, so that the very same class runs on
 * either plugin.
 */
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Hit } from '../../physics/world.js';
import { BodyRecord } from './body-record.js';
import { castShape, nearShape } from './scene-queries.js';
import type { ShapeRecord } from './shape-record.js';
import type { WorldLink } from './world-link.js';

/** Havok answers with a status and then a value. The controller reads no status, and no shape or path of a contact. */
type Answer<Value> = readonly [status: null, value: Value];
type ContactPoint = readonly [body: readonly [BodyRecord], shape: null, path: null, point: Vec3, normal: Vec3];
type Result = readonly [distanceOrFraction: number, onCharacter: null, onBody: ContactPoint];
interface Collector {
  results: readonly Result[];
}
type Scope = readonly [triggers: boolean, ignored: readonly BodyRecord[]];

/** The plugin's `_bodies`, through which the controller finds the body of a contact. */
export const BODIES_BY_HANDLE = {
  get: ({ physics, index }: BodyRecord): { body: PhysicsBody; index: number } => ({ body: physics, index }),
};

export function characterQueries(link: WorldLink): object {
  const result = (collector: Collector, index: number): Answer<Result> => [null, collector.results[index]];
  return {
    HP_QueryCollector_Create: (): Answer<Collector> => [null, { results: [] }],
    HP_QueryCollector_Release: (collector: Collector): void => void (collector.results = []),
    HP_QueryCollector_GetNumHits: (collector: Collector): Answer<number> => [null, collector.results.length],
    HP_QueryCollector_GetShapeProximityResult: result,
    HP_QueryCollector_GetShapeCastResult: result,
    HP_World_ShapeProximityWithCollector(
      _: unknown,
      collector: Collector,
      query: readonly [ShapeRecord, Vec3, Quat, number, ...Scope],
    ): void {
      const [shape, position, rotation, reach, triggers, ignored] = query;
      collector.results = resultsOf(
        nearShape(link.flush(), shape, { position, rotation }, reach, { triggers, ignored }),
        1,
      );
    },
    HP_World_ShapeCastWithCollector(
      _: unknown,
      collector: Collector,
      query: readonly [ShapeRecord, Quat, Vec3, Vec3, ...Scope],
    ): void {
      const [shape, rotation, position, to, triggers, ignored] = query;
      const hit = castShape(link.flush(), shape, { position, rotation }, to, { triggers, ignored });
      collector.results = resultsOf(hit ? [hit] : [], vec3.distance(position, to));
    },
  };
}

function resultsOf(hits: readonly Hit[], unit: number): Result[] {
  return hits.flatMap(({ body, distance, point, normal }): Result[] => {
    const record = BodyRecord.of(body);
    return record ? [[distance / unit, null, [[record], null, null, point, normal]]] : [];
  });
}
