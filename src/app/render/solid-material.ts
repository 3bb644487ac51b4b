/** The material of everything that is not track or sky: vehicles, props and trackside. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { LIGHT_GLSL } from './atmosphere.js';
import { PLACEMENT_GLSL, TINT_GLSL } from './placement-glsl.js';
import type { Shading } from './shading.js';
import type { Pattern } from './shape-geometry.js';

export interface SolidOptions {
  /** `racer` is the ball that is driven. Default `plain`. */
  readonly pattern?: Pattern | 'racer';
  /** Drawn as a see-through hologram. */
  readonly translucent?: boolean;
  /** Lit by the vehicles above it, as a prop is and a vehicle is not. */
  readonly ground?: boolean;
}

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
attribute vec2 uv;
${PLACEMENT_GLSL}
${TINT_GLSL}
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 local;
varying vec3 size;
varying vec4 paint;
varying vec4 finish;
void main() {
  mat4 matrix = placement();
  vec4 point = matrix * vec4(position, 1.);
  size = vec3(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz));
  local = position;
  sight = point.xyz - cameraPosition;
  worldNormal = mat3(matrix) * (normal / (size * size));
  paint = vec4(color.rgb * mix(vec3(1.), tint.rgb, uv.x), color.a);
  finish = vec4(tint.rgb, uv.y);
  gl_Position = viewProjection * point;
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 local;
varying vec3 size;
varying vec4 paint;
varying vec4 finish;

// 1 where x is positive, with a soft edge one pixel wide.
float inside(float x) { return clamp(x / max(fwidth(x), 1e-6) + .5, 0., 1.); }

vec4 patterned() {
#if defined(BOX)
  // Of the distances to the three pairs of faces, one is zero here and the middle one is to the nearest edge.
  vec3 d = (1. - abs(local)) * size;
  float edge = d.x + d.y + d.z - min(d.x, min(d.y, d.z)) - max(d.x, max(d.y, d.z));
  float frame = min(.16 * min(size.x, min(size.y, size.z)), .14);
  float panel = inside(edge - frame);
  return vec4(mix(mix(paint.rgb, vec3(1.), .6), paint.rgb * mix(.68, 1., smoothstep(frame, 2.6 * frame, edge)), panel), 0.);
#elif defined(BALL)
  return vec4(mix(paint.rgb, vec3(.92, .9, .95), inside(local.x * local.y * local.z)), 0.);
#elif defined(RACER)
  // Light and dark octants show spin about any axis, and the seams between them glow.
  vec3 a = abs(normalize(local));
  float seam = min(a.x, min(a.y, a.z));
  vec3 shell = mix(vec3(.12, .12, .22), vec3(.9, .9, .95), inside(local.x * local.y * local.z));
  shell = mix(shell, finish.rgb, inside(seam - .47));
  shell = mix(shell, vec3(.05, .05, .09), inside(.08 - seam));
  return mix(vec4(shell, 0.), vec4(finish.rgb, 1.), inside(.04 - seam));
#else
  return paint;
#endif
}

void main() {
  float range = length(sight);
  vec3 direction = sight / range, normal = seenSide(worldNormal, sight), point = cameraPosition + sight;
  vec4 surface = patterned();
  float facing = clamp(-dot(direction, normal), 0., 1.), rim = (1. - facing) * (1. - facing);
#ifdef TRANSLUCENT
  float density = .2 + .45 * rim + .4 * surface.a + .2 * surface.g * facing;
  gl_FragColor = vec4(finish.rgb * density * 1.25, density * .8);
#else
  vec3 mirrored = reflect(direction, normal);
  vec3 color = min(surface.rgb * (daylight(point, normal) * .85 + .36 * facing), 1.);
  color = mix(color, air(mirrored), finish.a * (.12 + .6 * rim));
  color += vec3(1., .85, .65) * finish.a * pow(max(dot(mirrored, KEY), 0.), 40.) * .6;
#ifdef GROUND
  color = underVehicles(color, point, normal);
#endif
  color = mix(color, surface.rgb * 1.14 + .1, surface.a);
  gl_FragColor = vec4(hazed(color, air(direction), range), 1.);
#endif
}
`;

/** For a `Model`'s geometry. Its `tint` is a uniform, or an attribute of each thin instance. */
export function solidMaterial(shading: Shading, name: string, options: SolidOptions = {}): ShaderMaterial {
  const { pattern = 'plain', translucent = false, ground = false } = options;
  const material = shading.material({
    name,
    vertex: VERTEX,
    fragment: FRAGMENT,
    attributes: ['position', 'normal', 'color', 'uv', 'tint'],
    uniforms: ['tint'],
    defines: [pattern.toUpperCase(), ...(translucent ? ['TRANSLUCENT'] : []), ...(ground ? ['GROUND'] : [])],
    blended: translucent,
  });
  // Only a translucent body's nearest layer is drawn, or its layers would add up to a solid.
  material.needDepthPrePass = translucent;
  // Where it lies exactly on a solid one, the solid one shows, and the two do not flicker.
  if (translucent) [material.zOffset, material.zOffsetUnits] = [1, 4];
  return material.setArray4('tint', [1, 1, 1, 1]);
}
