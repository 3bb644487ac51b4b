/** A ribbon of light left behind a moving point. It ages with simulated time, so it holds still in a pause. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { rewrite } from './geometry.js';
import type { Rgb } from './palette.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';

const POINTS = 96;
/** In seconds. */
const LIFETIME = 1.5;
/** In metres: shorter than this, a piece of trail has no direction. */
const MIN_SPACING = 0.02;

// A vertex's normal is the trail's direction, and its uv its side and its strength.
const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
uniform vec4 tint;
varying vec3 sight;
varying vec2 ribbon;
void main() {
  sight = position - cameraPosition;
  vec3 across = cross(normal, sight);
  ribbon = uv;
  // It never gets thinner than a few pixels, so a far vehicle can still be found by its trail.
  float radius = max(tint.a * (.4 + .6 * uv.y), .003 * length(sight));
  gl_Position = viewProjection * vec4(position + across / max(length(across), 1e-6) * uv.x * radius, 1.);
}
`;

const FRAGMENT = /* glsl */ `
uniform vec4 tint;
varying vec3 sight;
varying vec2 ribbon;
void main() {
  float core = max(1. - abs(ribbon.x), 0.);
  float strength = ribbon.y * core * smoothstep(1.5, 5.5, length(sight));
  gl_FragColor = vec4(tint.rgb * 1.2 + .4 * core * core * core, .55) * strength;
}
`;

export class Trail {
  readonly #mesh: Mesh;
  readonly #material: ShaderMaterial;
  readonly #buffers = {
    position: new Float32Array(6 * POINTS),
    normal: new Float32Array(6 * POINTS),
    uv: new Float32Array(4 * POINTS),
  };
  /** Newest first. */
  #points: { readonly position: Vec3; readonly time: number; readonly strength: number }[] = [];

  /** `radius` is in metres. */
  constructor(
    shading: Shading,
    private readonly radius: number,
  ) {
    const attributes = Object.keys(this.#buffers);
    this.#material = shading.material({
      name: 'trail',
      vertex: VERTEX,
      fragment: FRAGMENT,
      attributes,
      uniforms: ['tint'],
      blended: true,
    });
    this.#mesh = new Mesh('trail', shading.scene);
    for (const [kind, data] of Object.entries(this.#buffers)) this.#mesh.setVerticesData(kind, data, true);
    const quads = Array.from({ length: POINTS - 1 }, (_, i) => [0, 1, 3, 0, 3, 2].map((corner) => 2 * i + corner));
    this.#mesh.setIndices(quads.flat());
    this.#mesh.material = this.#material;
    this.#mesh.alphaIndex = BLEND_ORDER.light;
    this.#mesh.alwaysSelectAsActiveMesh = true;
    this.#mesh.isVisible = false;
  }

  /** Leaves a point behind, if one is due. `strength` runs from 0 to 1. */
  record(position: Vec3, time: number, strength: number): void {
    const last = this.#points.at(0);
    if (last && time - last.time < LIFETIME / POINTS) return;
    if (last && vec3.distance(last.position, position) < MIN_SPACING) return;
    this.#points.unshift({ position, time, strength });
    this.#points.length = Math.min(this.#points.length, POINTS);
  }

  clear(): void {
    this.#points = [];
    this.#mesh.isVisible = false;
  }

  /** Draws from `head`, where the point is at `time`. */
  draw(head: Vec3, time: number, color: Rgb): void {
    const past = this.#points.filter(
      (point) => point.time < time && vec3.distance(point.position, head) >= MIN_SPACING,
    );
    this.#mesh.isVisible = past.length > 0;
    if (past.length === 0) return;
    const points = [{ ...past[0], position: head, time }, ...past];
    const point = (i: number) => points[Math.max(0, Math.min(i, points.length - 1))];
    const { position, normal, uv } = this.#buffers;
    for (let i = 0; i < POINTS; i++) {
      const direction = vec3.sub(point(i - 1).position, point(i + 1).position);
      const life = i < points.length - 1 ? Math.max(0, 1 - (time - point(i).time) / LIFETIME) : 0;
      for (let vertex = 2 * i; vertex < 2 * i + 2; vertex++) {
        vec3.write(position, 3 * vertex, point(i).position);
        vec3.write(normal, 3 * vertex, direction);
        uv[2 * vertex] = vertex % 2 ? 1 : -1;
        uv[2 * vertex + 1] = life * point(i).strength;
      }
    }
    for (const [kind, data] of Object.entries(this.#buffers)) rewrite(this.#mesh, kind, data);
    this.#material.setArray4('tint', [...color, this.radius]);
  }

  dispose(): void {
    this.#mesh.dispose(false, true);
  }
}
