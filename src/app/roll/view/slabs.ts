/** Boxes with a pattern that says what they do, drawn in one call for each pattern. */
import type { Quat } from '../../../core/math/quat.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { LIGHT_GLSL } from '../../render/atmosphere.js';
import { Model, toMesh } from '../../render/geometry.js';
import { Instances } from '../../render/instances.js';
import type { Rgb } from '../../render/palette.js';
import { PLACEMENT_GLSL } from '../../render/placement-glsl.js';
import type { Shading } from '../../render/shading.js';

const PATTERNS = ['tiles', 'ramp', 'moving', 'rotating', 'pad', 'hazard', 'checker', 'tower'] as const;
export type SlabPattern = (typeof PATTERNS)[number];

/** The music, as the picture needs it. */
export interface Pulse {
  /** 1 on a beat, and dying away before the next. Always 0 under reduced motion. */
  readonly strength: number;
  /** In beats, for patterns that scroll. */
  readonly phase: number;
  /** Where along the course the wave of light from the last beat has got to, in metres. */
  readonly wave: number;
}

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 tint;
${PLACEMENT_GLSL}
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
varying vec3 sight;
varying vec3 worldNormal;
varying vec4 local;
flat varying vec3 size;
flat varying vec3 paint;
void main() {
  mat4 matrix = placement();
  vec3 corner = position;
#ifdef TOWER
  // A tower hangs in the air and tapers to a point, so that it is not taken for a platform.
  corner.xz *= step(0., corner.y);
#endif
  vec4 point = matrix * vec4(corner, 1.);
  size = vec3(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz));
  local = vec4(corner * size, normal.y);
  sight = point.xyz - cameraPosition;
  worldNormal = mat3(matrix) * (normal / size);
  paint = tint.rgb;
  gl_Position = viewProjection * point;
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
// The fields of Pulse, in order.
uniform vec4 pulse;
varying vec3 sight;
varying vec3 worldNormal;
// Metres from the box's centre, and 1 on its top.
varying vec4 local;
flat varying vec3 size;
flat varying vec3 paint;

float bands(float x, float duty) { return stripes(x, duty, fwidth(x)); }
float chequer(vec2 p) {
  float a = bands(p.x * .5 + .25, .5), b = bands(p.y * .5 + .25, .5);
  return a + b - 2. * a * b;
}

// How much of the bright colour shows, from 0 to 1.
float marking(vec3 p) {
#if defined(TILES)
  return .13 * chequer(p.xz + size.xz);
#elif defined(RAMP)
  return .7 * bands((p.z + .6 * abs(p.x)) / .9 - pulse.y, .3);
#elif defined(MOVING)
  return .7 * bands((abs(p.x) + .7 * abs(p.z)) / .8 - .5 * pulse.y, .28);
#elif defined(ROTATING)
  float r = length(p.xz);
  return .7 * max(bands(r / .7, .16), .45 * bands(atan(p.x, p.z) * .6366 + r * .3, .5));
#elif defined(PAD)
  vec2 q = abs(p.xz) / size.xz;
  return .35 + .65 * bands(max(q.x, q.y) * 2.5 - pulse.y, .5);
#elif defined(HAZARD)
  return .35 + .65 * bands((p.x + p.y + p.z) / .45, .5);
#elif defined(CHECKER)
  return chequer(vec2(p.x, mix(p.y, p.z, abs(local.w))) * 2.5);
#else
  return bands((size.y - p.y) / .9 - .4, .7) * fade(0., 2. + 9. * pulse.x, size.y - p.y);
#endif
}

void main() {
  float range = length(sight), top = step(.5, local.w);
  vec3 direction = sight / range, normal = normalize(worldNormal), point = cameraPosition + sight;
  vec3 light = daylight(point, normal);
  float mark = marking(local.xyz);
#ifdef TOWER
  vec3 color = mix(vec3(.3, .22, .5) * light, paint * 1.15, max(mark, top * (.35 + .65 * pulse.x)));
  gl_FragColor = vec4(mix(color, air(direction), .22 + .7 * smoothstep(10., 110., range)), 1.);
#else
  // Of the distances to the three pairs of faces, one is zero here and the middle one is to the nearest edge.
  vec3 d = size - abs(local.xyz);
  float edge = d.x + d.y + d.z - min(d.x, min(d.y, d.z)) - max(d.x, max(d.y, d.z));
  vec3 lamp = mix(paint, vec3(1.), .35);
#if defined(HAZARD)
  vec3 color = mix(vec3(.1, 0., .03), paint * (1. + .2 * pulse.x), mark * mark) * (.65 + .35 * light);
#elif defined(CHECKER)
  vec3 color = mix(vec3(.05, .04, .12), vec3(.95), mark);
#else
  float wave = max(1. - abs(point.z - pulse.z) * .4, 0.) * pulse.x;
  vec3 color = mix((paint * .3 + vec3(0., 0., .07)) * light, paint, mark * top);
  color += paint * (.3 * wave + .07 * pulse.x + .22 * fade(0., .45, edge)) * top;
  color = mix(color, air(reflect(direction, normal)), .07);
  // The lower edges stay dark, so that only an edge that the ball can roll off is lit.
  edge = mix(size.y - local.y, edge, top);
#endif
  color = underVehicles(color, point, normal);
  color = mix(color, lamp * (1. + .3 * pulse.x), min(2. * line(edge, .045, fwidth(edge)), 1.));
  gl_FragColor = vec4(mix(color, air(direction), .8 * smoothstep(25., 110., range)), 1.);
#endif
}
`;

function unitBox(): Model {
  const model = new Model();
  for (const side of [-1, 1]) {
    const square = [
      [side, -1, -side],
      [side, 1, -side],
      [side, 1, side],
      [side, -1, side],
    ];
    for (const axis of [0, 1, 2]) {
      const corners = square.map((c): Vec3 => [c[axis], c[(axis + 1) % 3], c[(axis + 2) % 3]]);
      model.face(corners, { color: [1, 1, 1] });
    }
  }
  return model;
}

/** For each frame, `add` every box and then `flush`. */
export class Slabs {
  readonly #pulse = [0, 0, 0, 0];
  readonly #batches: Readonly<Record<SlabPattern, Instances>>;

  constructor(shading: Shading) {
    const batches = PATTERNS.map((name) => {
      const material = shading.material({
        name,
        vertex: VERTEX,
        fragment: FRAGMENT,
        attributes: ['position', 'normal', 'tint'],
        uniforms: ['pulse'],
        defines: [name.toUpperCase()],
      });
      const batch = new Instances(toMesh(name, unitBox(), material.setArray4('pulse', this.#pulse)));
      if (name === 'hazard') shading.castShadow(batch.mesh);
      return [name, batch];
    });
    this.#batches = Object.fromEntries(batches) as Record<SlabPattern, Instances>;
  }

  add(pattern: SlabPattern, position: Vec3, rotation: Quat, halfExtents: Vec3, color: Rgb): void {
    this.#batches[pattern].add(position, rotation, halfExtents, color);
  }

  flush({ strength, phase, wave }: Pulse): void {
    this.#pulse.splice(0, 3, strength, phase, wave);
    for (const pattern of PATTERNS) this.#batches[pattern].flush();
  }
}
