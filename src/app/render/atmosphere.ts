/**
 * The light of a late evening above the clouds, as GLSL that every shader shares, so that haze and reflections match
 * the sky. Colours are as displayed; anything above 1 is a lamp, which blooms where quality allows.
 */
import * as vec3 from '../../core/math/vec3.js';

const SUN = vec3.normalize([-0.55, 0.11, 0.82]);
/** Toward the light that shades things. Higher than the sun that is drawn, whose shadows would run off every road. */
export const KEY_LIGHT = vec3.normalize([-0.55, 0.72, 0.42]);
/** How many vehicles can light the surface under them. */
export const PAD_COUNT = 2;

/** A `smoothstep` that falls from 1 to 0. GLSL leaves one with its edges swapped undefined. */
export const FADE_GLSL = 'float fade(float from, float to, float x) { return 1. - smoothstep(from, to, x); }';

export const AIR_GLSL = /* glsl */ `
${FADE_GLSL}
uniform vec3 cameraPosition;
// x: seconds. y: height of the cloud sea. z: metres over which haze builds up.
uniform vec4 weather;
const vec3 SUN = vec3(${SUN.join()});
const vec3 KEY = vec3(${KEY_LIGHT.join()});

float sunward(vec3 direction) {
  float s = dot(direction, SUN) * .5 + .5;
  s *= s;
  return s * s;
}

vec3 horizon(float glow) {
  return mix(vec3(.80, .53, .70), vec3(1., .78, .60), glow);
}

// The sky without detail: what far things fade into and what gloss reflects.
vec3 air(vec3 direction) {
  float glow = sunward(direction);
  float low = 1. - abs(direction.y), low2 = low * low, low8 = low2 * low2;
  low8 *= low8;
  vec3 above = mix(vec3(.045, .06, .22), mix(vec3(.20, .24, .60), vec3(.50, .31, .62), glow), low2);
  return mix(direction.y > 0. ? above : vec3(.56, .42, .68), horizon(glow), low8);
}

vec3 hazed(vec3 color, vec3 distant, float range) {
  return mix(color, distant, range / (range + weather.z));
}
`;

export const LIGHT_GLSL = /* glsl */ `
${AIR_GLSL}
// For each vehicle: its centre and radius, then its glow's colour and how dark its shadow is.
uniform vec4 pads[${2 * PAD_COUNT}];

#ifdef SHADOWS
uniform highp sampler2DShadow shadowMap;
uniform mat4 sunMatrix;
// x: a texel as a share of the map. y: a texel in metres.
uniform vec2 shadowTexel;
float sunlight(vec3 point, vec3 normal) {
  vec3 p = (sunMatrix * vec4(point + normal * shadowTexel.y * 2.5, 1.)).xyz;
  float edge = smoothstep(.75, 1., max(abs(p.x), abs(p.y)));
  p = p * .5 + .5;
  vec3 d = vec3(.9, .35, 0.) * shadowTexel.x, e = vec3(-d.y, d.x, 0.);
  float lit = texture(shadowMap, p + d) + texture(shadowMap, p - d) + texture(shadowMap, p + e) + texture(shadowMap, p - e);
  return mix(lit * .25, 1., edge);
}
#else
float sunlight(vec3 point, vec3 normal) { return 1.; }
#endif

// Blue from the sky, rose from the clouds and gold from the sun: a surface's tint tells which way it faces.
vec3 daylight(vec3 point, vec3 normal) {
  vec3 ambient = mix(vec3(.86, .55, .68), vec3(.46, .50, .76), normal.y * .5 + .5);
  return ambient + vec3(.80, .62, .40) * max(dot(normal, KEY), 0.) * sunlight(point, normal);
}

// A vehicle's contact shadow and the ring of light around it. Both spread and fade with height.
vec3 underVehicle(vec3 color, vec3 point, vec3 normal, vec4 place, vec4 light) {
  vec3 offset = (place.xyz - point) / max(place.w, 1e-3);
  float height = dot(offset, normal), spread = .75 + .2 * abs(height);
  float near = step(0., height) * max(1. - height * height / 81., 0.);
  float r = (dot(offset, offset) - height * height) / (spread * spread), pool = max(1. - r * .14, 0.);
  pool *= pool;
  float core = fade(.1, 1.1, r);
  return color * (1. - light.a * near * core) + light.rgb * pool * pool * near * (1. - core);
}

vec3 underVehicles(vec3 color, vec3 point, vec3 normal) {
#ifdef SECOND_PAD
  color = underVehicle(color, point, normal, pads[2], pads[3]);
#endif
  return underVehicle(color, point, normal, pads[0], pads[1]);
}

// Turns a normal to the side that is seen. The facet decides, as a smooth normal can face away at a grazing angle.
vec3 seenSide(vec3 normal, vec3 sight) {
  return normalize(dot(normal, cross(dFdx(sight), dFdy(sight))) < 0. ? -normal : normal);
}

// Stripes of period 1 centred on whole numbers, averaged exactly over a pixel, so they stay crisp and never shimmer.
float stripes(float x, float duty, float pixel) {
  pixel = max(pixel, 1e-4);
  vec2 ends = fract(x + duty * .5) + vec2(-.5, .5) * pixel;
  vec2 covered = floor(ends) * duty + min(fract(ends), duty);
  return (covered.y - covered.x) / pixel;
}

// One line about x = 0, averaged likewise.
float line(float x, float halfWidth, float pixel) {
  pixel = max(pixel, 1e-4);
  return max(min(x + pixel * .5, halfWidth) - max(x - pixel * .5, -halfWidth), 0.) / pixel;
}
`;
