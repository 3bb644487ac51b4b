/** Thin, two-sided cloth: lit from the front, glowing with the light behind it, and with a sheen along its folds. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { LIGHT_GLSL } from '../render/atmosphere.js';
import { PLACEMENT_GLSL, TINT_GLSL } from '../render/placement-glsl.js';
import type { Shading } from '../render/shading.js';

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
${PLACEMENT_GLSL}
${TINT_GLSL}
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 dye;
varying vec2 weave;
void main() {
  mat4 matrix = placement();
  vec4 point = matrix * vec4(position, 1.);
  sight = point.xyz - cameraPosition;
  worldNormal = mat3(matrix) * normal / max(length(normal), 1e-12);
  dye = tint.rgb;
  weave = uv;
  gl_Position = viewProjection * point;
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
// The cloth's length over its width.
uniform float aspect;
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 dye;
varying vec2 weave;
const vec3 CREAM = vec3(.96, .93, .95), INK = vec3(.11, .09, .25);

void main() {
  // In widths: x from the pins, y from the middle line.
  float x = weave.x * aspect, y = abs(weave.y - .5), range = length(sight);
  float pixel = max(fwidth(x), fwidth(weave.y));
#ifdef RIBBON
  float slant = (x + 1.2 * y) / 2.2;
  vec3 paint = mix(dye, CREAM, stripes(slant, .24, fwidth(slant)));
  paint = mix(paint, INK, line(y - .5, .09, fwidth(weave.y)));
  // A swallow tail; and close to the camera the ribbon narrows to nothing, so that it never fills the view.
  if (aspect - x < 1.6 * (.5 - y) || y > .55 * (range - 1.)) discard;
#else
  // A ball with two chevrons ahead of it.
  float ring = length(vec2(x - .5, y)), chevron = x + .7 * y;
  vec3 paint = mix(dye, dye * .62, line(y - .5, .085, pixel));
  paint = mix(paint, INK, line(ring, .25, pixel));
  paint = mix(paint, CREAM, line(ring, .17, pixel) + line(x, .05, pixel));
  paint = mix(paint, CREAM, (line(chevron - 1.02, .055, pixel) + line(chevron - 1.22, .035, pixel)) * line(y, .27, pixel));
  if (aspect - x < .4 * (.5 - y)) discard;
#endif
  vec3 direction = sight / range, normal = seenSide(worldNormal, sight), point = cameraPosition + sight;
  float facing = clamp(-dot(direction, normal), 0., 1.), rim = (1. - facing) * (1. - facing);
  vec3 behind = vec3(.62, .46, .36) * max(-dot(normal, KEY), 0.) + vec3(.3, .2, .14) * max(-dot(normal, SUN), 0.);
  vec3 color = paint * (daylight(point, normal) * .72 + behind * .8 + .26 * facing);
  color += air(reflect(direction, normal)) * .16 * rim;
#ifdef RIBBON
  color += paint * .22;
#endif
  gl_FragColor = vec4(hazed(min(color, 1.), air(direction), range), 1.);
}
`;

/** Its `tint` is a uniform, or an attribute of each thin instance. `aspect` is the cloth's length over its width. */
export function clothMaterial(shading: Shading, pattern: 'flag' | 'ribbon', aspect: number): ShaderMaterial {
  const material = shading.material({
    name: pattern,
    vertex: VERTEX,
    fragment: FRAGMENT,
    attributes: ['position', 'normal', 'uv', 'tint'],
    uniforms: ['tint', 'aspect'],
    defines: [pattern.toUpperCase()],
  });
  return material.setFloat('aspect', aspect).setArray4('tint', [1, 1, 1, 1]);
}
