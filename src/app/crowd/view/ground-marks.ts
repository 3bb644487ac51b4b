/** Level circles, rectangles and lines in one draw call. Their edges keep their width in pixels at any zoom. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { METRES_PER_UNIT } from '../../../crowd/metres.js';
import { toMesh } from '../../render/geometry.js';
import { Instances } from '../../render/instances.js';
import type { Rgb } from '../../render/palette.js';
import { BLEND_ORDER } from '../../render/shading.js';
import type { Shading } from '../../render/shading.js';

export interface Ink {
  readonly color: Rgb;
  /** The opacity of the inside. */
  readonly fill: number;
  /** The outline's width in pixels. */
  readonly edge: number;
  /** Of the whole mark. Default 1. */
  readonly opacity?: number;
}

/** In game units: how far a mark floats, so that it does not fight with the ground for depth. */
const LIFT = 1;

// Each mark is a rounded rectangle. world0: its centre and height, and the corners' radius. world1: its half sizes and
// its direction. world2: fill and edge. The quad has a margin of a few pixels for the outline.
const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec4 world0;
attribute vec4 world1;
attribute vec4 world2;
attribute vec4 tint;
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
varying vec4 spot;
varying vec3 style;
varying vec4 paint;
const float METRES = ${METRES_PER_UNIT};
void main() {
  float margin = .005 * distance(cameraPosition / METRES, world0.xzy * vec3(1., 1., -1.));
  vec2 local = position.xy * (world1.xy + margin);
  vec2 point = world0.xy + world1.zw * local.x + vec2(-world1.w, world1.z) * local.y;
  spot = vec4(local, world1.xy);
  style = vec3(world2.xy, world0.w);
  paint = tint;
  gl_Position = viewProjection * vec4(vec3(point.x, world0.z, -point.y) * METRES, 1.);
}
`;

const FRAGMENT = /* glsl */ `
varying vec4 spot;
varying vec3 style;
varying vec4 paint;
void main() {
  vec2 q = abs(spot.xy) - spot.zw + style.z;
  float pixel = .5 * (length(dFdx(spot.xy)) + length(dFdy(spot.xy)));
  float outside = (length(max(q, 0.)) + min(max(q.x, q.y), 0.) - style.z) / pixel;
  float edge = clamp(.5 * style.y + .5 - abs(outside), 0., 1.) * min(style.y, 1.);
  gl_FragColor = vec4(paint.rgb, 1.) * paint.a * max(edge, style.x * clamp(.5 - outside, 0., 1.));
}
`;

/** For each frame, add every mark and then `flush`. Lengths are game units. */
export class GroundMarks {
  readonly #instances: Instances;

  /** With `onTop`, nothing hides the marks. */
  constructor(shading: Shading, name: string, onTop: boolean) {
    const attributes = ['position', 'tint'];
    const material = shading.material({ name, vertex: VERTEX, fragment: FRAGMENT, attributes, blended: true });
    if (onTop) material.depthFunction = Constants.ALWAYS;
    const positions = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];
    this.#instances = new Instances(
      toMesh(name, { positions, normals: positions, indices: [0, 1, 2, 0, 2, 3] }, material),
    );
    this.#instances.mesh.alphaIndex = onTop ? BLEND_ORDER.light : BLEND_ORDER.decal;
  }

  circle(x: number, y: number, height: number, radius: number, ink: Ink): void {
    this.#add([x, y, height + LIFT, radius, radius, radius, 1, 0, ink.fill, ink.edge], ink);
  }

  /** About its centre. */
  rectangle(x: number, y: number, height: number, halfX: number, halfY: number, ink: Ink): void {
    this.#add([x, y, height + LIFT, 0, halfX, halfY, 1, 0, ink.fill, ink.edge], ink);
  }

  line(fromX: number, fromY: number, toX: number, toY: number, height: number, ink: Ink): void {
    const [dx, dy] = [toX - fromX, toY - fromY];
    const length = Math.hypot(dx, dy);
    if (length === 0) return;
    const [x, y] = [fromX + dx / 2, fromY + dy / 2];
    this.#add([x, y, height + LIFT, 0, length / 2, 0, dx / length, dy / length, 0, ink.edge], ink);
  }

  flush(): void {
    this.#instances.flush();
  }

  dispose(): void {
    this.#instances.dispose();
  }

  #add(values: readonly number[], { color, opacity = 1 }: Ink): void {
    this.#instances.addData(values, color, opacity);
  }
}
