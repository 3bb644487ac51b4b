/** The lab's two materials: a ruled bench, and bodies that share a place without hiding each other. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { LIGHT_GLSL } from '../render/atmosphere.js';
import { PLACEMENT_GLSL } from '../render/placement-glsl.js';
import type { Shading } from '../render/shading.js';
import type { Pattern } from '../render/shape-geometry.js';

const VARYINGS = /* glsl */ `
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 local;
varying vec3 localNormal;
varying vec3 size;
varying vec3 paint;
`;

// A body is slid along the line of sight, which changes its depth and not its outline. One solver's comes forward on
// the left and the other's on the right, so where they coincide each shows its half.
const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 tint;
${PLACEMENT_GLSL}
uniform mat4 view;
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
uniform float side;
${VARYINGS}
void main() {
  mat4 matrix = placement();
  vec3 point = (matrix * vec4(position, 1.)).xyz;
  size = vec3(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz));
  local = position;
  localNormal = normal;
  sight = point - cameraPosition;
  worldNormal = mat3(matrix) * (normal / (size * size));
  paint = tint.rgb;
  float across = (mat3(view) * (point - matrix[3].xyz)).x;
  float pull = .4 * (side * across + abs(side) * max(size.x, max(size.y, size.z)));
  gl_Position = viewProjection * vec4(point - normalize(sight) * pull, 1.);
}
`;

const COMMON = /* glsl */ `
${LIGHT_GLSL}
${VARYINGS}
float inside(float x) { return clamp(x / max(fwidth(x), 1e-6) + .5, 0., 1.); }

// Of the distances to a box's three pairs of faces, one is zero here and the middle one is to the nearest edge.
float toEdge() {
  vec3 d = (1. - abs(local)) * size;
  return max(min(d.x, d.y), min(max(d.x, d.y), d.z));
}
`;

const BODY = /* glsl */ `
${COMMON}
void main() {
  vec3 direction = normalize(sight), normal = seenSide(worldNormal, sight);
  float facing = clamp(-dot(direction, normal), 0., 1.), rim = (1. - facing) * (1. - facing);
  vec3 color = paint;
#if defined(BOX)
  color = mix(mix(paint, vec3(1.), .45), paint * .8, inside(toEdge() - .12 * min(size.x, min(size.y, size.z))));
#elif defined(BALL)
  // Light and dark octants show spin about any axis.
  color *= mix(1., .6, inside(local.x * local.y * local.z));
#endif
  color *= .6 + .34 * max(dot(normal, KEY), 0.) + .16 * facing;
  color += paint * rim * .25 + pow(max(dot(reflect(direction, normal), KEY), 0.), 40.) * .45;
  gl_FragColor = vec4(color, 1.);
}
`;

const BENCH = /* glsl */ `
${COMMON}

// Lines in the two directions that run along the surface, fixed to the body so that a turntable is seen to turn.
float ruled(vec3 at, float duty) {
  vec3 pixel = fwidth(at), along = 1. - smoothstep(.6, .9, abs(normalize(localNormal)));
  vec3 lines = along * vec3(stripes(at.x, duty, pixel.x), stripes(at.y, duty, pixel.y), stripes(at.z, duty, pixel.z));
  return max(lines.x, max(lines.y, lines.z));
}

void main() {
  float range = length(sight);
  vec3 direction = sight / range, normal = seenSide(worldNormal, sight), point = cameraPosition + sight;
  vec3 at = local * size;
  float lines = max(.6 * ruled(at, .022), .2 * ruled(at * 5., .05));
#ifdef BOX
  lines = max(lines, inside(.0022 * range - toEdge()));
#endif
  float grazing = 1. + dot(direction, normal);
  vec3 color = mix(paint, vec3(.66, .6, .95), lines) * daylight(point, normal);
  color = mix(color, air(reflect(direction, normal)), .05 + .35 * pow(grazing, 6.));
  gl_FragColor = vec4(hazed(underVehicles(color, point, normal), air(direction), range), 1.);
}
`;

function material(shading: Shading, name: string, fragment: string, pattern: Pattern): ShaderMaterial {
  const [attributes, uniforms] = [['position', 'normal', 'tint'], ['side']];
  return shading.material({ name, vertex: VERTEX, fragment, attributes, uniforms, defines: [pattern.toUpperCase()] });
}

/** `side` is -1 for the solver that shows on the left where both coincide, and 1 for the other. */
export function bodyMaterial(shading: Shading, pattern: Pattern, side: number): ShaderMaterial {
  return material(shading, 'lab body', BODY, pattern).setFloat('side', side);
}

/** Ruled in metres and fifths of a metre. */
export function benchMaterial(shading: Shading, pattern: Pattern): ShaderMaterial {
  return material(shading, 'lab bench', BENCH, pattern).setFloat('side', 0);
}
