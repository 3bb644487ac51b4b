/** A track as binary glTF, in metres with +Y up: a node for each surface, prop, boost pad and gate. */
import { writeGlb } from '../../models/gltf/write-glb.js';
import type { GlbNode } from '../../models/gltf/write-glb.js';
import * as quat from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Surface, Track } from '../track.js';
import { padSheet, propSheet, ringSheet } from './part-sheets.js';
import { TILE, trackMaterials } from './track-materials.js';

interface Ring {
  readonly center: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
  readonly radius: number;
}

/** A surface's coordinates are in metres, except across a road. */
function tiledUvs({ uvs, look }: Surface): Float32Array {
  return uvs.map((value, i) => (look === 'road' && i % 2 === 0 ? value : value / TILE));
}

/** The bytes of a `.glb` file. `rings` are the start's and then the checkpoints', as the page fits them to the road. */
export function trackToGlb(track: Track, rings: readonly Ring[]): Promise<Uint8Array<ArrayBuffer>> {
  const materials = trackMaterials();
  const surfaces = track.surfaces.map((surface): GlbNode => ({
    ...surface,
    uvs: tiledUvs(surface),
    material: materials[surface.look],
  }));
  const props = (track.file?.props ?? []).map(({ name, shape, motion, position, rotation }, i): GlbNode => ({
    name: name ?? `Prop ${i + 1}`,
    ...propSheet(shape),
    translation: position,
    rotation: rotation && quat.normalize(rotation),
    material: motion === 'static' ? materials.obstacle : materials.loose,
  }));
  const pads = track.boostPads.map((pad, i): GlbNode => ({
    name: `Boost pad ${i + 1}`,
    ...padSheet(pad),
    translation: pad.position,
    material: materials.pad,
  }));
  const gates = rings.map(({ center, forward, up, radius }, i): GlbNode => ({
    name: i === 0 ? 'Start' : `Checkpoint ${i}`,
    ...ringSheet(radius),
    translation: center,
    rotation: quat.facing(forward, up),
    material: i === 0 ? materials.start : materials.gate,
  }));
  return writeGlb([...surfaces, ...props, ...pads, ...gates]);
}
