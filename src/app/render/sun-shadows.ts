/** One shadow map from the key light, over the ground near the camera. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { KEY_LIGHT } from './atmosphere.js';
import { PLACEMENT_GLSL } from './placement-glsl.js';
import type { Program } from './program.js';

const ACROSS = vec3.perpendicular(KEY_LIGHT);
const ALONG = vec3.cross(KEY_LIGHT, ACROSS);
/** How far the map reaches toward and away from the light, in multiples of its radius. */
const DEPTH = 6;

const VERTEX = /* glsl */ `
attribute vec3 position;
uniform mat4 sunMatrix;
${PLACEMENT_GLSL}
void main() { gl_Position = sunMatrix * placement() * vec4(position, 1.); }
`;

export class SunShadows {
  readonly #map: RenderTargetTexture;
  readonly #material: ShaderMaterial;
  readonly #matrix = Matrix.Identity();
  #texelMetres = 0;

  constructor(
    shading: { readonly scene: Scene; material(program: Program): ShaderMaterial },
    readonly size: number,
  ) {
    this.#material = shading.material({
      name: 'shadow caster',
      vertex: VERTEX,
      fragment: 'void main() { gl_FragColor = vec4(1.); }',
      attributes: ['position'],
    });
    this.#material.setMatrix('sunMatrix', this.#matrix);
    this.#map = new RenderTargetTexture('sun shadows', size, shading.scene, { generateDepthBuffer: false });
    this.#map.createDepthStencilTexture(Constants.LEQUAL, true);
    shading.scene.customRenderTargets.push(this.#map);
  }

  focus(center: Vec3, radius: number, casters: Iterable<Mesh>): void {
    this.#texelMetres = (2 * radius) / this.size;
    // Moving by whole texels keeps a shadow's edge from crawling.
    const snapped = (axis: Vec3): number => Math.round(vec3.dot(center, axis) / this.#texelMetres) * this.#texelMetres;
    const [x, y, z] = [
      vec3.scale(ACROSS, 1 / radius),
      vec3.scale(ALONG, 1 / radius),
      vec3.scale(KEY_LIGHT, -1 / (DEPTH * radius)),
    ];
    const shift = [-snapped(ACROSS) / radius, -snapped(ALONG) / radius, -vec3.dot(center, z), 1];
    this.#matrix.fromArray([...[0, 1, 2].flatMap((i) => [x[i], y[i], z[i], 0]), ...shift]);

    const list = [...casters].filter((mesh) => mesh.alwaysSelectAsActiveMesh || reaches(mesh, center, radius));
    const pass = this.#map.renderPassId;
    for (const mesh of list) {
      if (mesh.getMaterialForRenderPass(pass) !== this.#material) mesh.setMaterialForRenderPass(pass, this.#material);
    }
    this.#map.renderList = list;
  }

  bind(effect: Effect): void {
    effect.setMatrix('sunMatrix', this.#matrix);
    effect.setFloat2('shadowTexel', 1 / this.size, this.#texelMetres);
    effect.setDepthStencilTexture('shadowMap', this.#map);
  }

  dispose(): void {
    this.#map.dispose();
    this.#material.dispose();
  }
}

function reaches(mesh: Mesh, center: Vec3, radius: number): boolean {
  const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
  const offset = vec3.reject(vec3.sub(centerWorld.asArray(), center), KEY_LIGHT);
  return vec3.length(offset) < radiusWorld + radius * Math.SQRT2;
}
