/** The module's exports. `../kernel-exports.ts` declares them for JavaScript, and `step.ts` is the place to start reading. */
export {
  addForce,
  addImpulse,
  createBody,
  defineBody,
  defineCollider,
  defineInertia,
  defineMass,
  finishBody,
  offsetCollider,
  removeBody,
  setGravity,
  setMaterial,
  setPose,
  setProperties,
  setSleeping,
  setVelocities,
  sleepOffset,
  stateOffset,
} from './api/bodies';
export * from './api/joints';
export * from './api/reports';
export * from './api/snapshot';
export { wakeNeighbours } from './dynamics/sleep';
export * from './queries/casts';
export * from './queries/proximity';
export { queryAddress, setFilter } from './queries/query';
export * from './shapes/exports';
export { step } from './step';
export { createWorld } from './world';
