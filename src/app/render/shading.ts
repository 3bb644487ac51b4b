/** Makes the stage's materials, and holds what they share: the weather, the vehicles' glow and the sun's shadows. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3 } from '../../math/vec3.js';
import { PAD_COUNT } from './atmosphere.js';
import type { Rgb } from './palette.js';
import { SunShadows } from './sun-shadows.js';

export interface Program {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly attributes: readonly string[];
  /** Beyond the shared ones. */
  readonly uniforms?: readonly string[];
  readonly samplers?: readonly string[];
  readonly defines?: readonly string[];
  /** The shader's colour is premultiplied by its alpha, so alpha 0 adds light. */
  readonly blended?: boolean;
}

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
export const BLEND_ORDER = { glass: 0, decal: 1, ghost: 2, light: 3 } as const;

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
    if (program.fragment.includes('shadowMap')) this.#receiveShadows(material);
    return material;
  }

  /** Until the mesh is disposed of. */
  castShadow(mesh: Mesh): void {
    this.#casters.add(mesh);
    mesh.onDisposeObservable.addOnce(() => this.#casters.delete(mesh));
  }

  /** Whether the sun casts shadows at the present quality. */
  get hasShadows(): boolean {
    return this.#shadows !== null;
  }

  /** Places or, with null, removes `owner`'s pad. Owners beyond the first `PAD_COUNT` get none. */
  setPad(owner: object, pad: Pad | null): void {
    const slot = this.#padOwners.indexOf(this.#padOwners.includes(owner) ? owner : null);
    if (slot < 0) return;
    this.#padOwners[slot] = pad && owner;
    const start = slot * PAD_FLOATS;
    if (pad) this.#pads.splice(start, PAD_FLOATS, ...pad.position, pad.radius, ...pad.glow, pad.shadow);
    else this.#pads.fill(0, start, start + PAD_FLOATS);
  }

  /** For the stage. 0 turns the shadow map off. */
  setShadowSize(size: number): void {
    if (size === (this.#shadows?.size ?? 0)) return;
    this.#shadows?.dispose();
    this.#shadows = size > 0 ? new SunShadows(this, size) : null;
    for (const material of this.#receivers) material.setDefine('SHADOWS', this.hasShadows);
  }

  /** For the stage, before each frame. */
  focusShadows(center: Vec3, radius: number): void {
    this.#shadows?.focus(center, radius, this.#casters);
  }

  #receiveShadows(material: ShaderMaterial): void {
    this.#receivers.add(material);
    material.setDefine('SHADOWS', this.hasShadows);
    material.onBindObservable.add(() => this.#shadows?.bind(material.getEffect()));
    material.onDisposeObservable.addOnce(() => this.#receivers.delete(material));
  }
}
