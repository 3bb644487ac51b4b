/** What the page holds that the garbage collector cannot free, and what its last picture took. */
import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import type { Stage } from '../render/stage.js';

export interface Census {
  /** Of the last picture, with its shadow map and bloom. */
  readonly drawCalls: number;
  readonly babylon: Readonly<Record<'meshes' | 'nodes' | 'geometries' | 'materials' | 'textures', number>>;
  /** Null unless Havok has loaded. */
  readonly havok: Readonly<Record<'bodies' | 'shapes' | 'constraints' | 'worlds' | 'collectors', number>> | null;
}

function countHavok(havok: HavokPhysicsWithBindings): Census['havok'] {
  const [, [bodies, shapes, constraints, , worlds, collectors]] = havok.HP_GetStatistics();
  return { bodies, shapes, constraints, worlds, collectors };
}

export function takeCensus({ engine, scene, drawCalls }: Stage, havok: HavokPhysicsWithBindings | null): Census {
  return {
    drawCalls,
    babylon: {
      meshes: scene.meshes.length,
      nodes: scene.transformNodes.length,
      geometries: scene.geometries.length,
      materials: scene.materials.length,
      // The engine's list has the targets of shadows and bloom, which the scene's lacks.
      textures: engine.getLoadedTexturesCache().length,
    },
    havok: havok && countHavok(havok),
  };
}
