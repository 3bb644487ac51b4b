import type { Engine } from './engine.js';

/** Each loads on first use, so that a run holds only the engines it compares. */
export const ENGINES = {
  ours: async (scene) => (await import('./ours.js')).simulate(scene),
  havok: async (scene) => (await import('./havok.js')).simulate(scene),
  rapier: async (scene) => (await import('./rapier.js')).simulate(scene),
  jolt: async (scene) => (await import('./jolt.js')).simulate(scene),
  crashcat: async (scene) => (await import('./crashcat.js')).simulate(scene),
} satisfies Record<string, Engine>;

export type EngineName = keyof typeof ENGINES;
export const ENGINE_NAMES = Object.keys(ENGINES) as EngineName[];
