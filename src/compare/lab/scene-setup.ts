/** Makes an experiment's setup from a stress scene. */
import { boxCorners } from '../../core/math/box.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, Pose } from '../../physics/world.js';
import { greatest } from '../stress-scenes/measures.js';
import { addScene } from '../stress-scenes/scene.js';
import type { Mechanism, Scene } from '../stress-scenes/scene.js';
import type { Marker, Rig, Sample, Setup } from './experiment.js';

export const MILLIMETRES = 1000;
export const PERCENT = 100;

/** From a little above and to the right. */
const FRONT: Vec3 = [0.25, 0.25, 1];
/** As a share of a scene's half width: how far each copy of it stands from the middle. */
const SEPARATION = 1.1;

export interface SceneOptions extends Partial<Omit<Setup, 'build' | 'camera'>> {
  readonly duration: number;
  /** Toward the camera. */
  readonly from?: Vec3;
  /** Given the dynamic bodies. */
  readonly watch: (bodies: readonly Body[]) => Pick<Rig, 'observe' | 'headline'>;
}

/** By default the exact quantity is 0, and the markers are those of a mechanism or else none. */
export function sceneSetup(scene: Scene | Mechanism, { from = FRONT, watch, ...rest }: SceneOptions): Setup {
  return {
    camera: { target: vec3.ZERO, position: from },
    build(world) {
      const bodies = addScene(world, scene);
      // All statics after the first are the walls of a bin, which would hide it.
      return { bodies: [...world.bodies.slice(0, Math.min(1, scene.statics.length)), ...bodies], ...watch(bodies) };
    },
    markers: (time) => ('posesAt' in scene ? markersAt(scene, scene.posesAt(time)) : []),
    exact: () => 0,
    ...rest,
  };
}

/** By default, where the bodies were made. */
export function markersAt({ dynamics }: Scene, poses: readonly Partial<Pose>[] = []): Marker[] {
  return dynamics.map(({ shape, position, rotation = quat.IDENTITY }, i) => ({
    shape,
    position,
    rotation,
    ...poses[i],
  }));
}

export function worstSample(samples: readonly Sample[]): number {
  return greatest(samples.map(({ observed }) => Math.abs(observed)));
}

/** Shows each solver's copy on its own, for a scene that lies within `half` of `center` and covers `footprint` along ±X. */
export function sideBySide(center: Vec3, half: Vec3, footprint = half[0]): Pick<Setup, 'apart' | 'framed'> {
  return { apart: SEPARATION * footprint, framed: boxCorners(half).map((corner) => vec3.add(center, corner)) };
}
