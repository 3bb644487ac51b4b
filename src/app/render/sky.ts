/** The sky, the cloud sea and the landmarks that stand in it. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Bounds } from '../../core/math/bounds.js';
import * as vec3 from '../../core/math/vec3.js';
import { CLOUD_MAP_SIZE, cloudMap } from './cloud-map.js';
import { Model, polygon, toMesh } from './geometry.js';
import type { Geometry } from './geometry.js';
import { LANDMARK_CLEARING, landmarks } from './landmarks.js';
import { BLEND_ORDER } from './shading.js';
import type { Program } from './program.js';
import type { Shading } from './shading.js';
import * as shaders from './sky-shaders.js';

/** Metres from the lowest point of a site down to the clouds. */
const CLOUD_DEPTH = 130;
/** Metres at which half of a colour is lost to haze. */
const HAZE_RANGE = 1500;

/** Each one's direction, its angular radius, and how far its card reaches in radii. */
const PLANETS = [
  { direction: [0.5, 0.22, 0.84], radius: 0.095, reach: 2.25, rings: 1 },
  { direction: [-0.35, 0.3, -0.89], radius: 0.055, reach: 1.05, rings: 0 },
] as const;

/** Lives as long as its scene. */
export class Sky {
  readonly #bands = new Set<AbstractMesh>();
  readonly #landmarks: Mesh;

  constructor(private readonly shading: Shading) {
    const clouds = RawTexture.CreateRGBATexture(cloudMap(), CLOUD_MAP_SIZE, CLOUD_MAP_SIZE, shading.scene, true, false);
    clouds.name = 'clouds';
    clouds.wrapU = clouds.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
    clouds.anisotropicFilteringLevel = 1;
    const add = (geometry: Geometry, program: Omit<Program, 'attributes'>): Mesh => {
      const material = shading.material({ ...program, attributes: ['position', 'normal'], samplers: ['clouds'] });
      const mesh = toMesh(program.name, geometry, material.setTexture('clouds', clouds));
      mesh.alwaysSelectAsActiveMesh = true;
      mesh.isPickable = false;
      mesh.alphaIndex = BLEND_ORDER.sky;
      return mesh;
    };
    for (const [key, sines] of Object.entries(shaders.SKY_BANDS)) {
      const name = `sky ${key.toLowerCase()}`;
      const mesh = add(band(sines), {
        name,
        vertex: shaders.SKY_VERTEX,
        fragment: shaders.SKY_FRAGMENT,
        defines: [key],
      });
      // The planets are at the same depth, and would fight with it.
      if (mesh.material) mesh.material.disableDepthWrite = true;
      this.#bands.add(mesh);
    }
    add(planetCards(), {
      name: 'planets',
      vertex: shaders.PLANET_VERTEX,
      fragment: shaders.PLANET_FRAGMENT,
      blended: true,
    });
    this.#landmarks = add(landmarks(), {
      name: 'landmarks',
      vertex: shaders.LANDMARK_VERTEX,
      fragment: shaders.LANDMARK_FRAGMENT,
    });
    this.surround({ min: vec3.ZERO, max: vec3.ZERO });
  }

  /** The backdrop is drawn after everything else that is opaque, so that only the pixels left over pay for it. */
  isBackdrop(mesh: AbstractMesh): boolean {
    return this.#bands.has(mesh);
  }

  /** Puts the clouds below `bounds` and the landmarks around them. */
  surround({ min, max }: Bounds): void {
    const level = min[1] - CLOUD_DEPTH;
    const scale = Math.max(1, Math.hypot(max[0] - min[0], max[2] - min[2]) / 2 / LANDMARK_CLEARING);
    this.shading.weather[1] = level;
    this.shading.weather[2] = HAZE_RANGE;
    this.#landmarks.position.set((min[0] + max[0]) / 2, level, (min[2] + max[2]) / 2);
    this.#landmarks.scaling.setAll(scale);
  }
}

/** The part of a sphere between two heights. */
function band(sines: readonly number[]): Geometry {
  const model = new Model();
  const rings = sines.map((y) => polygon([0, y, 0], [Math.sqrt(1 - y * y), 0, 0], [0, 0, Math.sqrt(1 - y * y)], 32));
  model.loft(rings, () => ({ color: vec3.ZERO }));
  return model;
}

function planetCards(): Geometry {
  const cards: Geometry = { positions: [], normals: [], indices: [] };
  for (const [i, { direction, radius, reach, rings }] of PLANETS.entries()) {
    const right = vec3.normalize(vec3.cross(direction, [0.36, 1, 0]));
    const up = vec3.cross(right, direction);
    for (const [x, y] of [
      [-reach, -1.05],
      [reach, -1.05],
      [reach, 1.05],
      [-reach, 1.05],
    ]) {
      cards.positions.push(...vec3.addScaled(vec3.addScaled(direction, right, x * radius), up, y * radius));
      cards.normals.push(x, y, rings);
    }
    cards.indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
  }
  return cards;
}
