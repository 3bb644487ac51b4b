/** The library. Whatever is exported here is a promise, so it is little. */
export type { ColliderReport } from './colliders/export/collider-json.js';
export { importColliders } from './colliders/import-colliders.js';
export type { ImportOptions } from './colliders/import-colliders.js';
export { createCrowd } from './crowd/crowd.js';
export type { Crowd, CrowdEvent, CrowdOptions } from './crowd/crowd.js';
export { createHoverBoard } from './hover/hover-board.js';
export type { BoardInput, HoverBoard, HoverBoardOptions } from './hover/hover-board.js';
export type { Tuning } from './hover/tuning.js';
export type { Quat } from './math/quat.js';
export type { Vec3 } from './math/vec3.js';
export { createWorld } from './physics/create-world.js';
export type { WorldOptions } from './physics/create-world.js';
export { InputError } from './physics/input-error.js';
export type { Shape } from './physics/shape.js';
export type {
  Body,
  BodyOptions,
  BodyProperties,
  Contact,
  ContactEvent,
  Hit,
  Motion,
  QueryFilter,
  Snapshot,
  SolverName,
  World,
} from './physics/world.js';
