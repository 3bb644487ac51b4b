export interface CompareSolversOptions {
  /** How long to simulate. Default 5. */
  readonly seconds?: number;
  /** Steps a second. Default 60. */
  readonly rate?: number;
  /** Called after each step with the share that is done. It may throw to stop the comparison. */
  readonly onProgress?: (share: number) => void | Promise<void>;
  /** What `await HavokPhysics()` returned. Default: that of the scene's `HavokPlugin`, or one that is loaded. */
  readonly havok?: { HP_World_Create(): unknown };
}
