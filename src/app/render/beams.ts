/** Lines and dots of light that face the camera: flames, halos, rays and arrows, all in one draw call. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { toMesh } from './geometry.js';
import type { Geometry } from './geometry.js';
import { Instances } from './instances.js';
import type { Rgb } from './palette.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';

// world0 and world1 hold each end and its radius, and world2.x how round the ends are. tint.a is 0 for a glow.
const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec4 world0;
attribute vec4 world1;
attribute vec4 world2;
attribute vec4 tint;
uniform mat4 view;
uniform mat4 projection;
varying vec3 spot;
varying vec4 paint;
void main() {
  vec3 a = (view * vec4(world0.xyz, 1.)).xyz, b = (view * vec4(world1.xyz, 1.)).xyz;
  vec2 along = b.xy / max(-b.z, .05) - a.xy / max(-a.z, .05);
  along = dot(along, along) > 1e-12 ? normalize(along) : vec2(1., 0.);
  float radius = max(mix(world0.w, world1.w, position.z), 1e-4);
  vec2 corner = position.xy * vec2(1., world2.x) * radius;
  vec3 point = mix(a, b, position.z);
  point.xy += vec2(-along.y, along.x) * corner.x + along * corner.y;
  spot = vec3(corner, radius);
  paint = tint;
  gl_Position = projection * vec4(point, 1.);
}
`;

const FRAGMENT = /* glsl */ `
varying vec3 spot;
varying vec4 paint;
void main() {
  float inward = max(1. - length(spot.xy) / spot.z, 0.), soft = inward * inward;
  float hard = min(inward / max(fwidth(inward), 1e-4), 1.);
  gl_FragColor = paint.a > 0. ? vec4(paint.rgb, 1.) * hard * paint.a : vec4(paint.rgb * soft, 0.);
}
`;

/** A cap, a body and a cap. x runs across, y along a cap, and z from one end to the other. */
function strip(): Geometry {
  const positions = [
    [-1, 0],
    [0, 0],
    [0, 1],
    [1, 1],
  ].flatMap(([y, z]) => [-1, y, z, 1, y, z]);
  return { positions, normals: positions, indices: [0, 2, 4].flatMap((i) => [i, i + 1, i + 3, i, i + 3, i + 2]) };
}

/** For each frame, add every mark and then `flush`. Sizes are radii in metres. */
export class Beams {
  readonly #instances: Instances;

  /** With `onTop`, nothing hides the marks. */
  constructor(shading: Shading, name: string, onTop = false) {
    const attributes = ['position', 'tint'];
    const material = shading.material({ name, vertex: VERTEX, fragment: FRAGMENT, attributes, blended: true });
    if (onTop) material.depthFunction = Constants.ALWAYS;
    this.#instances = new Instances(toMesh(name, strip(), material));
    this.#instances.mesh.alphaIndex = BLEND_ORDER.light + (onTop ? 1 : 0);
  }

  /** Soft light that adds to what is behind it. */
  glow(from: Vec3, to: Vec3, fromRadius: number, toRadius: number, color: Rgb): void {
    this.#instances.addData([from[0], from[1], from[2], fromRadius, to[0], to[1], to[2], toRadius, 1], color, 0);
  }

  line(from: Vec3, to: Vec3, radius: number, color: Rgb, opacity = 1): void {
    this.#instances.addData([...from, radius, ...to, radius, 1], color, opacity);
  }

  dot(center: Vec3, radius: number, color: Rgb): void {
    this.line(center, center, radius, color);
  }

  arrow(from: Vec3, to: Vec3, radius: number, color: Rgb): void {
    const length = vec3.distance(from, to);
    if (length === 0) return;
    const head = Math.min(7 * radius, length);
    const neck = vec3.lerp(to, from, head / length);
    this.line(from, neck, Math.min(radius, head / 7), color);
    this.#instances.addData([...neck, 0.45 * head, ...to, 0, 0], color, 1);
  }

  flush(): void {
    this.#instances.flush();
  }

  dispose(): void {
    this.#instances.dispose();
  }
}
