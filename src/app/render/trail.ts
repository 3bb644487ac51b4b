/** A ribbon of light left behind a moving point. It ages with simulated time, so it holds still in a pause. */
import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Rgb } from './palette.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';

const POINTS = 96;
/** In seconds. */
const LIFETIME = 1.5;
/** In metres: shorter than this, a piece of trail has no direction. */
const MIN_SPACING = 0.02;

/** Where each attribute starts in a vertex, and its size. One buffer holds them all, so a frame makes one upload. */
const LAYOUT = { position: [0, 3], normal: [3, 3], uv: [6, 2] } as const;
const STRIDE = 8;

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
  readonly #vertices = new Float32Array(2 * POINTS * STRIDE);
  readonly #buffer: Buffer;
  /** Newest first. */
  #points: { readonly position: Vec3; readonly time: number; readonly strength: number }[] = [];

  /** `radius` is in metres. */
  constructor(
    shading: Shading,
    private readonly radius: number,
  ) {
    this.#material = shading.material({
      name: 'trail',
      vertex: VERTEX,
      fragment: FRAGMENT,
      attributes: Object.keys(LAYOUT),
      uniforms: ['tint'],
      blended: true,
    });
    this.#mesh = new Mesh('trail', shading.scene);
    this.#buffer = new Buffer(shading.scene.getEngine(), this.#vertices, true, STRIDE);
    for (const [kind, [offset, size]] of Object.entries(LAYOUT)) {
      this.#mesh.setVerticesBuffer(this.#buffer.createVertexBuffer(kind, offset, size));
    }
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
    const vertices = this.#vertices;
    const last = past.length;
    const place = (i: number): Vec3 => (i <= 0 ? head : past[Math.min(i, last) - 1].position);
    for (let i = 0; i < POINTS; i++) {
      const point = past[Math.max(0, Math.min(i, last) - 1)];
      const life = i < last ? Math.max(0, 1 - (i > 0 ? time - point.time : 0) / LIFETIME) : 0;
      const position = place(i);
      const direction = vec3.sub(place(i - 1), place(i + 1));
      for (let side = -1, at = 2 * i * STRIDE; side <= 1; side += 2, at += STRIDE) {
        vec3.write(vertices, at, position);
        vec3.write(vertices, at + LAYOUT.normal[0], direction);
        vertices[at + LAYOUT.uv[0]] = side;
        vertices[at + LAYOUT.uv[0] + 1] = life * point.strength;
      }
    }
    this.#buffer.update(vertices);
    this.#material.setArray4('tint', [...color, this.radius]);
  }

  dispose(): void {
    this.#mesh.dispose(false, true);
    this.#buffer.dispose();
  }
}
