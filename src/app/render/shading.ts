/** Makes the stage's materials, and holds what they share: the weather, the vehicles' glow and the sun's shadows. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { LIGHT_GLSL, PAD_COUNT } from './atmosphere.js';
import type { Rgb } from './palette.js';
import type { Program } from './program.js';
import { SunShadows } from './sun-shadows.js';

/** The mark that a vehicle leaves on the surface under it. */
export interface Pad {
  readonly position: Vec3;
  /** In metres. */
  readonly radius: number;
  readonly glow: Rgb;
  /** From 0 for none to 1 for black. */
  readonly shadow: number;
}

/** Values of `alphaIndex`: blended meshes are drawn in this order. */
export const BLEND_ORDER = { sky: 0, glass: 1, decal: 2, translucent: 3, light: 4 } as const;

const SHARED_UNIFORMS = ['world', 'view', 'projection', 'viewProjection', 'cameraPosition', 'weather', 'pads'];
const PAD_FLOATS = 8;

export class Shading {
  /** As in `AIR_GLSL`. Materials keep this array, so a change reaches them all. */
  readonly weather = [0, 0, 1, 0];
  readonly #pads = Array.from({ length: PAD_FLOATS * PAD_COUNT }, () => 0);
  readonly #padOwners: (object | null)[] = Array.from({ length: PAD_COUNT }, () => null);
  readonly #receivers = new Set<ShaderMaterial>();
  readonly #casters = new Set<Mesh>();
  #shadows: SunShadows | null = null;

  constructor(readonly scene: Scene) {}

  /** The caller disposes of it. */
  material(program: Program): ShaderMaterial {
    const material = new ShaderMaterial(
      program.name,
      this.scene,
      { vertexSource: program.vertex, fragmentSource: program.fragment },
      {
        attributes: [...program.attributes],
        uniforms: [...SHARED_UNIFORMS, 'sunMatrix', 'shadowTexel', ...(program.uniforms ?? [])],
        samplers: ['shadowMap', ...(program.samplers ?? [])],
        defines: [...(program.defines ?? [])],
        needAlphaBlending: program.blended ?? false,
        useClipPlane: false,
      },
    );
    material.backFaceCulling = false;
    if (program.blended) material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    material.setArray4('weather', this.weather).setArray4('pads', this.#pads);
    if (program.fragment.includes(LIGHT_GLSL)) this.#receiveLight(material);
    return material;
  }

  /** Until the mesh is disposed of. */
  castShadow(mesh: Mesh): void {
    this.#casters.add(mesh);
    mesh.onDisposeObservable.addOnce(() => this.#casters.delete(mesh));
  }

  /** Places or, with null, removes `owner`'s pad. Owners beyond the first `PAD_COUNT` get none. */
  setPad(owner: object, pad: Pad | null): void {
    const slot = this.#padOwners.indexOf(this.#padOwners.includes(owner) ? owner : null);
    if (slot < 0) return;
    const hadSecond = this.#padOwners[1] !== null;
    this.#padOwners[slot] = pad && owner;
    if (hadSecond !== (this.#padOwners[1] !== null)) this.#defineFeatures();
    const start = slot * PAD_FLOATS;
    if (pad) this.#pads.splice(start, PAD_FLOATS, ...pad.position, pad.radius, ...pad.glow, pad.shadow);
    else this.#pads.fill(0, start, start + PAD_FLOATS);
  }

  /** For the stage. 0 turns the shadow map off. */
  setShadowSize(size: number): void {
    if (size === (this.#shadows?.size ?? 0)) return;
    this.#shadows?.dispose();
    this.#shadows = size > 0 ? new SunShadows(this, size) : null;
    this.#defineFeatures();
  }

  /** For the stage, before each frame. */
  focusShadows(center: Vec3, radius: number): void {
    this.#shadows?.focus(center, radius, this.#casters);
  }

  /** What is not in use is compiled out. */
  #defineFeatures(materials: Iterable<ShaderMaterial> = this.#receivers): void {
    for (const material of materials)
      material.setDefine('SHADOWS', this.#shadows !== null).setDefine('SECOND_PAD', this.#padOwners[1] !== null);
  }

  #receiveLight(material: ShaderMaterial): void {
    this.#receivers.add(material);
    this.#defineFeatures([material]);
    material.onBindObservable.add(() => this.#shadows?.bind(material.getEffect()));
    material.onDisposeObservable.addOnce(() => this.#receivers.delete(material));
  }
}
