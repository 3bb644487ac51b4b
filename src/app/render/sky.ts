/** The sky, the cloud sea and the landmarks that stand in it. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import { AIR_GLSL } from './atmosphere.js';
import { CLOUD_MAP_SIZE, cloudMap } from './cloud-map.js';
import { toMesh } from './geometry.js';
import { LANDMARK_CLEARING, landmarks } from './landmarks.js';
import type { Shading } from './shading.js';
import { unitBox } from './shape-geometry.js';

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Metres from the lowest point of a site down to the clouds. */
const CLOUD_DEPTH = 110;
/** Metres at which half of a colour is lost to haze. */
const HAZE_RANGE = 1500;

const CLOUDS_GLSL = /* glsl */ `
${AIR_GLSL}
uniform sampler2D clouds;

// Where a sight line meets the cloud sea, in tiles, with -x toward the sun.
vec2 cloudPlace(vec3 direction, float range) {
  vec2 along = -normalize(SUN.xz), p = cameraPosition.xz + direction.xz * range;
  return vec2(dot(p, along), dot(p, vec2(-along.y, along.x))) / 1500. + weather.x * .0012;
}

float cloudRange(vec3 direction) {
  return max(cameraPosition.y - weather.y, 20.) / (abs(direction.y) + .012);
}

vec3 cloudSea(vec3 direction, vec2 cloud, float range) {
  float glow = sunward(direction);
  vec3 shade = mix(vec3(.20, .17, .44), vec3(.58, .44, .72), cloud.r);
  vec3 lit = mix(vec3(1., .72, .76), vec3(1., .84, .70), glow);
  vec3 color = mix(shade, lit, smoothstep(.2, .95, cloud.g * (.55 + .75 * cloud.r)));
  float far = range / (range + 2600.);
  return mix(color, horizon(glow), max(far, 1. - smoothstep(0., .05, -direction.y)));
}
`;

const SKY_VERTEX = /* glsl */ `
attribute vec3 position;
uniform mat4 viewProjection;
varying vec3 sight;
void main() {
  sight = position;
  gl_Position = (viewProjection * vec4(position, 0.)).xyww * vec4(1., 1., .9999998, 1.);
}
`;

const SKY_FRAGMENT = /* glsl */ `
${CLOUDS_GLSL}
varying vec3 sight;
const vec3 PLANET = normalize(vec3(.52, .36, .78));
const vec3 MOON = normalize(vec3(-.35, .30, -.89));

// Coordinates on the sky about a body, in multiples of its radius.
vec2 about(vec3 direction, vec3 center, float radius) {
  vec3 x = normalize(cross(center, vec3(.36, 1., 0.)));
  return vec2(dot(direction, x), dot(direction, cross(x, center))) / radius;
}

vec3 globe(vec3 sky, vec2 p, vec3 tint, float edge) {
  float r = dot(p, p);
  vec3 normal = vec3(p, sqrt(max(1. - r, 0.)));
  float latitude = p.y + .22 * normal.z;
  float bands = .86 + .08 * sin(latitude * 17.) + .06 * sin(latitude * 41. + 2. * sin(latitude * 9.));
  float day = smoothstep(-.25, .85, dot(normal, vec3(.9, -.1, .3)));
  return mix(sky, sky * .84 + tint * (bands * day + .22 * r * r * r), smoothstep(1., 1. - edge, r));
}

vec3 ringedPlanet(vec3 sky, vec2 p) {
  float r = length(p * vec2(1., 4.4));
  float ring = smoothstep(1.3, 1.4, r) * smoothstep(2.2, 2.1, r) * (.8 + .2 * sin(r * 24.)) * smoothstep(.02, .06, abs(r - 1.84));
  if (p.y > 0.) ring *= smoothstep(.98, 1., dot(p, p));
  return mix(globe(sky, p, vec3(.66, .50, .30), .025), vec3(1., .82, .80), ring * (.4 + .08 * p.x));
}

float stars(vec3 direction) {
  vec2 p = direction.xz / (1. + direction.y) * 70.;
  vec3 h = fract(floor(p).xyx * vec3(.1031, .103, .0973));
  h += dot(h, h.yxz + 33.33);
  h = fract((h.xxy + h.yzz) * h.zyx);
  return smoothstep(.09, 0., length(fract(p) - .1 - .8 * h.xy)) * smoothstep(.7, 1., h.z);
}

void main() {
  vec3 direction = normalize(sight);
  float range = cloudRange(direction);
  vec2 place = direction.y < 0. ? cloudPlace(direction, range) : direction.xz / (direction.y + .16) * vec2(.05, .16) + weather.x * .0005;
  vec2 cloud = texture2D(clouds, place).rg;
  vec3 color;
  if (direction.y < 0.) {
    color = cloudSea(direction, cloud, range);
  } else {
    color = air(direction);
    if (dot(direction, PLANET) > .94) color = ringedPlanet(color, about(direction, PLANET, .15));
    else if (dot(direction, MOON) > .997) color = globe(color, about(direction, MOON, .06), vec3(.62, .56, .42), .06);
    else if (direction.y > .25) color += stars(direction) * (direction.y - .25) * 1.6;
    float wisp = smoothstep(.58, .95, cloud.r) * smoothstep(.0, .08, direction.y) * smoothstep(.6, .12, direction.y);
    color = mix(color, mix(vec3(.92, .56, .74), vec3(1., .78, .62), sunward(direction)), wisp * .6);
  }
  float off = 1. - dot(direction, SUN);
  color += vec3(1., .62, .30) * .0016 / (off + .0042) + smoothstep(.00062, .0005, off) * .7;
  // A little noise hides the bands in a smooth gradient.
  gl_FragColor = vec4(color + (fract(dot(gl_FragCoord.xy, vec2(.7549, .5698))) - .5) / 255., 1.);
}
`;

const LANDMARK_VERTEX = /* glsl */ `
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

const LANDMARK_FRAGMENT = /* glsl */ `
${CLOUDS_GLSL}
varying vec3 sight;
varying vec4 paint;
void main() {
  float range = length(sight);
  vec3 direction = sight / range;
  float seaRange = cloudRange(direction);
  vec2 cloud = texture2D(clouds, cloudPlace(direction, seaRange)).rg;
  vec3 behind = direction.y < 0. ? cloudSea(direction, cloud, seaRange) : air(direction);
  vec3 color = mix(paint.rgb, air(vec3(direction.x, abs(direction.y), direction.z)), range / (range + 4200.) * (1. - .6 * paint.a));
  float clear = smoothstep(0., 130., cameraPosition.y + sight.y - weather.y);
  gl_FragColor = vec4(mix(behind, color, clear), 1.);
}
`;

/** Lives as long as its scene. */
export class Sky {
  /** To be drawn after everything else that is opaque, so that only the pixels left over pay for it. */
  readonly dome: Mesh;
  readonly #landmarks: Mesh;

  constructor(private readonly shading: Shading) {
    const { scene } = shading;
    const clouds = RawTexture.CreateRGBATexture(cloudMap(), CLOUD_MAP_SIZE, CLOUD_MAP_SIZE, scene, true, false);
    clouds.name = 'clouds';
    clouds.wrapU = clouds.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
    clouds.anisotropicFilteringLevel = 1;
    const material = (name: string, vertex: string, fragment: string, attributes: string[]) =>
      shading.material({ name, vertex, fragment, attributes, samplers: ['clouds'] }).setTexture('clouds', clouds);
    this.dome = toMesh('sky', unitBox(), material('sky', SKY_VERTEX, SKY_FRAGMENT, ['position']));
    this.dome.alwaysSelectAsActiveMesh = true;
    const rock = material('landmarks', LANDMARK_VERTEX, LANDMARK_FRAGMENT, ['position', 'normal', 'color']);
    this.#landmarks = toMesh('landmarks', landmarks(), rock);
    this.surround({ min: vec3.ZERO, max: vec3.ZERO });
  }

  /** Puts the clouds below `bounds` and the landmarks around them. */
  surround({ min, max }: Bounds): void {
    const level = min[1] - CLOUD_DEPTH;
    const scale = Math.max(1, Math.hypot(max[0] - min[0], max[2] - min[2]) / 2 / LANDMARK_CLEARING);
    this.shading.weather[1] = level;
    this.shading.weather[2] = HAZE_RANGE;
    this.#landmarks.position.set((min[0] + max[0]) / 2, level, (min[2] + max[2]) / 2);
    this.#landmarks.scaling.setAll(scale);
  }
}
