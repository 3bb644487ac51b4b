/** The library. Whatever is exported here is a promise, so it is little. */
export type { ColliderReport } from './colliders/export/collider-json.js';
export { importColliders } from './colliders/import-colliders.js';
export type { ImportOptions } from './colliders/import-colliders.js';
export type {
  Crowd,
  CrowdActivity,
  CrowdMap,
  CrowdMover,
  CrowdOptions,
  CrowdPath,
  CrowdPathOptions,
} from './crowd/library/contract.js';
export { createCrowd } from './crowd/library/create-crowd.js';
export type {
  CrowdItem,
  CrowdStructure,
  CrowdStructureOptions,
  CrowdUnit,
  CrowdUnitOptions,
  CrowdUnitSettings,
} from './crowd/library/things.js';
export type { CrowdEvent } from './crowd/orders/field.js';
export type { AutopilotOptions } from './drive/library/circuit-pilot.js';
export type { TrackOptions } from './drive/library/circuit.js';
export type { Racer } from './drive/library/racer.js';
export type { TrackSource, TrackSpline } from './drive/library/track-source.js';
export { createAutopilot, createTrack } from './drive/library/world-track.js';
export type { Autopilot, WorldTrack } from './drive/library/world-track.js';
export { createHoverBoard } from './vehicles/board/hover-board.js';
export type { BoardInput, BoardMemory, HoverBoard, HoverBoardOptions } from './vehicles/board/hover-board.js';
export type { Tuning } from './vehicles/board/tuning.js';
export type { Quat } from './core/math/quat.js';
export type { Vec3 } from './core/math/vec3.js';
export { createWorld } from './physics/create-world.js';
export type { WorldOptions } from './physics/create-world.js';
export { InputError } from './core/input-error.js';
export type { JointAxis, JointType } from './physics/joint-definition.js';
export type { AxisOptions, Joint, JointBreak, JointOptions, JointSettings } from './physics/joint.js';
export type { Combine, Shape } from './physics/shape.js';
export type {
  Body,
  BodyOptions,
  BodyProperties,
  Contact,
  ContactEvent,
  Hit,
  MassOptions,
  Motion,
  QueryFilter,
  Snapshot,
  SolverName,
  World,
} from './physics/world.js';
