/** The shaders of the sky and of what stands in it. */
import { AIR_GLSL, FADE_GLSL } from './atmosphere.js';

/**
 * The sky is cut into bands, each with only its own detail compiled in, because a software renderer pays for both
 * sides of every branch. These are the sines of the elevations at which each band starts and ends.
 */
export const SKY_BANDS = { SEA: [-1, 0], BANKS: [0, 0.1], WISPS: [0.1, 0.45], STARS: [0.45, 1] } as const;

const CLOUDS_GLSL = /* glsl */ `
${AIR_GLSL}
uniform sampler2D clouds;

// Where a sight line meets the cloud sea, in tiles, with -x toward the sun.
// The sea is bent up toward the horizon, so that far clouds look heaped where a plane would flatten them to streaks.
vec2 cloudPlace(vec3 direction) {
  float range = max(cameraPosition.y - weather.y, 20.) / (abs(direction.y) * .8 + .15);
  vec2 along = -normalize(SUN.xz), p = cameraPosition.xz + direction.xz * range;
  return vec2(dot(p, along), dot(p, vec2(-along.y, along.x))) / 950. + weather.x * .0012;
}

float cloudRange(vec3 direction) {
  return max(cameraPosition.y - weather.y, 20.) / (abs(direction.y) + .012);
}

vec3 cloudSea(vec3 direction, vec2 cloud, float range) {
  float glow = sunward(direction);
  vec3 shade = mix(vec3(.20, .17, .44), vec3(.58, .44, .72), cloud.r);
  vec3 lit = mix(vec3(1., .78, .82), vec3(1., .88, .76), glow);
  vec3 color = mix(shade, lit, smoothstep(.12, 1.05, cloud.g * (.42 + .85 * cloud.r)));
  float far = range / (range + 3400.);
  return mix(color, horizon(glow), max(far, 1. - smoothstep(0., .04, -direction.y)));
}
`;

export const SKY_VERTEX = /* glsl */ `
attribute vec3 position;
uniform mat4 viewProjection;
varying vec3 sight;
void main() {
  sight = position;
  gl_Position = (viewProjection * vec4(position, 0.)).xyww * vec4(1., 1., .999998, 1.);
}
`;

export const SKY_FRAGMENT = /* glsl */ `
${CLOUDS_GLSL}
varying vec3 sight;

// Cumulus on the horizon: the same tile stood on end, and cut off where it is thinner than it is high.
vec3 cloudBank(vec3 sky, vec3 direction) {
  float bearing = atan(direction.x, direction.z), glow = sunward(direction);
  vec2 cloud = textureLod(clouds, vec2(-direction.y * 1.5, bearing * .7958), 0.).rg;
  float body = cloud.r - .33 - direction.y * 6.5;
  vec3 color = mix(mix(vec3(.56, .42, .68), vec3(.84, .54, .60), glow), vec3(1., .76 + .12 * glow, .76), cloud.g * fade(0., .3, body));
  return mix(sky, color, smoothstep(0., .025, body) * smoothstep(0., .03, direction.y) * .85);
}

float stars(vec3 direction) {
  vec2 p = direction.xz / (1. + direction.y) * 70.;
  vec3 h = fract(floor(p).xyx * vec3(.1031, .103, .0973));
  h += dot(h, h.yxz + 33.33);
  h = fract((h.xxy + h.yzz) * h.zyx);
  return fade(0., .09, length(fract(p) - .1 - .8 * h.xy)) * smoothstep(.7, 1., h.z);
}

void main() {
  vec3 direction = normalize(sight);
#if defined(SEA)
  vec3 color = cloudSea(direction, texture2D(clouds, cloudPlace(direction)).rg, cloudRange(direction));
#elif defined(BANKS)
  vec3 color = cloudBank(air(direction), direction);
#elif defined(WISPS)
  float cloud = texture2D(clouds, direction.xz / (direction.y + .16) * vec2(.05, .16) + weather.x * .0005).r;
  float wisp = smoothstep(.58, .95, cloud) * smoothstep(.1, .17, direction.y) * fade(.17, .45, direction.y);
  vec3 color = mix(air(direction), mix(vec3(.92, .56, .74), vec3(1., .78, .62), sunward(direction)), wisp * .6);
#else
  vec3 color = air(direction) + stars(direction) * smoothstep(.45, .65, direction.y);
#endif
  float off = 1. - dot(direction, SUN);
  color += vec3(1., .62, .30) * .0016 / (off + .0042) + vec3(.7, .26, .2) * fade(.0002, .00062, off);
  // A little noise hides the bands in a smooth gradient.
  gl_FragColor = vec4(color + (fract(dot(gl_FragCoord.xy, vec2(.7549, .5698))) - .5) / 255., 1.);
}
`;

/** A card at infinity. Its normal holds the place on it, in the body's radii, and 1 if the body has rings. */
export const PLANET_VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
uniform mat4 viewProjection;
varying vec3 card;
void main() {
  card = normal;
  gl_Position = (viewProjection * vec4(position, 0.)).xyww * vec4(1., 1., .999998, 1.);
}
`;

export const PLANET_FRAGMENT = /* glsl */ `
${FADE_GLSL}
varying vec3 card;
void main() {
  vec2 p = card.xy;
  float r = dot(p, p);
  vec3 normal = vec3(p, sqrt(max(1. - r, 0.)));
  float latitude = p.y + .22 * normal.z;
  float bands = .86 + .08 * sin(latitude * 17.) + .06 * sin(latitude * 41. + 2. * sin(latitude * 9.));
  float day = smoothstep(-.25, .85, dot(normal, vec3(.9, -.1, .3)));
  float disc = clamp((1. - r) / fwidth(r), 0., 1.);
  // The air is in front of a planet, so its night side is the colour of the sky.
  vec4 globe = vec4(vec3(.66, .48, .32) * (bands * day + .22 * r * r * r), .2) * disc;
  float orbit = length(p * vec2(1., 4.4));
  float ring = smoothstep(1.3, 1.4, orbit) * fade(2.1, 2.2, orbit) * smoothstep(.02, .06, abs(orbit - 1.84));
  ring *= card.z * (.8 + .2 * sin(orbit * 24.)) * (.42 + .08 * p.x) * (1. - step(0., p.y) * disc);
  gl_FragColor = mix(globe, vec4(1., .82, .80, 1.), ring);
}
`;

export const LANDMARK_VERTEX = /* glsl */ `
${AIR_GLSL}
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
uniform mat4 world;
uniform mat4 viewProjection;
varying vec3 sight;
varying vec4 paint;
void main() {
  vec3 point = (world * vec4(position, 1.)).xyz;
  sight = point - cameraPosition;
  vec3 n = dot(normal, sight) > 0. ? -normal : normal;
  vec3 light = vec3(.50, .48, .80) + .14 * n.y + vec3(1.15, .62, .28) * max(dot(n, SUN) * .85 + .25, 0.);
  paint = vec4(color.rgb * mix(light, vec3(1.5), color.a), color.a);
  gl_Position = viewProjection * vec4(point, 1.);
}
`;

export const LANDMARK_FRAGMENT = /* glsl */ `
${CLOUDS_GLSL}
varying vec3 sight;
varying vec4 paint;
void main() {
  float range = length(sight);
  vec3 direction = sight / range;
  float seaRange = cloudRange(direction);
  vec2 cloud = texture2D(clouds, cloudPlace(direction)).rg;
  vec3 behind = direction.y < 0. ? cloudSea(direction, cloud, seaRange) : air(direction);
  vec3 color = mix(paint.rgb, air(vec3(direction.x, abs(direction.y), direction.z)), range / (range + 4200.) * (1. - .6 * paint.a));
  float clear = smoothstep(0., 130., cameraPosition.y + sight.y - weather.y);
  gl_FragColor = vec4(mix(behind, color, clear), 1.);
}
`;
