/** The paint on a track, worked out for each pixel so that it is sharp at any distance and angle. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Station, Surface } from '../../track/track.js';
import { AIR_GLSL, LIGHT_GLSL } from './atmosphere.js';
import type { Shading } from './shading.js';

const VERTEX = /* glsl */ `
${AIR_GLSL}
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
attribute float width;
#ifdef WASH
attribute vec4 wash;
varying vec4 washed;
#endif
uniform mat4 viewProjection;
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 place;
varying vec4 veil;
void main() {
  sight = position - cameraPosition;
  worldNormal = normal;
  place = vec3(uv, width);
#ifdef WASH
  washed = wash;
#endif
  float range = length(sight), haze = range / (range + weather.z);
  vec3 direction = sight / max(range, 1e-3), mirrored = reflect(direction, normal);
  float grazing = pow(max(1. - abs(dot(direction, normal)), 0.), 4.);
  vec3 sheen = (air(mirrored) * .2 + vec3(.34, .2, .1) * pow(sunward(mirrored), 12.)) * grazing;
  veil = vec4(mix(sheen, horizon(sunward(direction)), haze), 1. - haze);
  gl_Position = viewProjection * vec4(position, 1.);
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
// The start line's centre and reach, then its direction of travel.
uniform vec4 start[2];
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 place;
// Sheen and haze: light to add, and the share of the surface's own colour that is left.
varying vec4 veil;
#ifdef WASH
varying vec4 washed;
#endif

const vec3 PINK = vec3(1.35, .26, .74);
const vec3 VIOLET = vec3(.56, .42, 1.25);
const vec3 WHITE = vec3(.86, .85, .96);

// albedo is lit and lamps is not. pane is 1 on a window.
void paint(vec2 p, vec2 pixel, out vec3 albedo, out vec3 lamps, out float pane) {
  pane = 0.;
#ifdef ROAD
  albedo = mix(vec3(.14, .145, .25), vec3(.175, .18, .305), stripes(p.y / 16., .5, pixel.y / 16.));
  albedo *= 1. - .4 * stripes(p.y / 4. + .5, .02, pixel.y / 4.);
#ifdef ENCLOSED
  // Lanes of chevrons and of windows take turns all the way round, between glowing ribs.
  float lane = place.z / (2. * max(floor(place.z / 9. + .5), 1.));
  float rib = stripes(p.y / 24., .009, pixel.y / 24.), toRib = abs(fract(p.y / 24. + .5) - .5) * 24.;
  float x = abs(fract(p.x / lane * .5 + .5) - .5) * 2. * lane, room = 1.;
  pane = stripes(p.x / lane * .5 + .5, .4, pixel.x / lane * .5) * stripes(p.y / 24. + .5, .84, pixel.y / 24.);
  pane *= 1. - stripes(p.y / 4. + .5, .04, pixel.y / 4.);
  lamps = PINK * (rib + .22 / (1. + toRib * toRib)) + VIOLET * .7 * line(x - lane * .5, .05, pixel.x);
#else
  const float lane = 4.4;
  float x = abs(p.x), edge = place.z * .5 - x;
  float dashes = stripes(p.x / lane + .5, .14 / lane, pixel.x / lane) * stripes(p.y / 8., .5, pixel.y / 8.);
  float room = step(lane * .5 + 1.2, edge + x - floor(x / lane * .5 + .5) * 2. * lane), kerb = line(edge - .85, .3, pixel.x);
  albedo = mix(albedo, WHITE, dashes * step(1.5, edge) * .8);
  albedo = mix(albedo, mix(vec3(.08, .07, .15), WHITE, stripes((p.y + x) / 3., .5, (pixel.y + pixel.x) / 3.)), kerb * .8);
  lamps = PINK * .4 / (1. + edge * edge * 1.6);
#endif
  x = abs(fract(p.x / lane * .5 + .5) - .5) * 2. * lane;
  float chevron = stripes((p.y + x * 1.1) / 16., .055, (pixel.y + pixel.x * 1.1) / 16.);
  chevron += .55 * stripes((p.y + x * 1.1 + 1.7) / 16., .035, (pixel.y + pixel.x * 1.1) / 16.);
  // A wide road, which is often a pipe, repeats its chevrons in every other lane.
  lamps += VIOLET * room * chevron * line(x, lane * .34, pixel.x) * (.8 + .2 * sin(p.y * .06 - weather.x * 4.));
#else
  vec2 tile = vec2(stripes(p.x / 20. + .25, .5, pixel.x / 20.), stripes(p.y / 20. + .25, .5, pixel.y / 20.));
  albedo = mix(vec3(.15, .15, .29), vec3(.20, .195, .36), tile.x + tile.y - 2. * tile.x * tile.y);
  float fine = max(stripes(p.x / 2., .025, pixel.x / 2.), stripes(p.y / 2., .025, pixel.y / 2.));
  // Slopes blush, so that a hill or a ramp shows even where the light falls evenly on it.
  albedo += vec3(.11, .11, .17) * fine + vec3(.20, .05, .13) * min(length(worldNormal.xz) * 2., 1.);
  vec2 major = vec2(stripes(p.x / 10., .012, pixel.x / 10.), stripes(p.y / 10., .012, pixel.y / 10.));
  vec2 node = vec2(stripes(p.x / 10., .12, pixel.x / 10.), stripes(p.y / 10., .12, pixel.y / 10.));
  float grid = max(major.x, major.y);
  lamps = mix(VIOLET * .6, PINK, node.x * node.y) * grid;
#ifdef ENCLOSED
  // The floor has no windows, which is one more way to know it from the ceiling.
  pane = stripes(p.x / 20. + .5, .8, pixel.x / 20.) * stripes(p.y / 20. + .5, .8, pixel.y / 20.);
  pane *= fade(.6, .9, worldNormal.y) * (1. - max(fine, grid));
#endif
#endif
}

void main() {
  vec3 normal = seenSide(worldNormal, sight), point = cameraPosition + sight;
  vec2 p = place.xy, pixel = fwidth(p);
  vec3 albedo, lamps;
  float pane;
  paint(p, pixel, albedo, lamps, pane);
#ifdef WASH
  // Mostly its own light, so that a colour reads the same under a loop as in the sun.
  albedo = mix(albedo, albedo * .5 + washed.rgb * .2, washed.a);
  lamps = mix(lamps, washed.rgb * .5 + vec3(.2 * lamps.b), washed.a);
  pane *= 1. - .5 * washed.a;
#endif

#ifdef START
  vec3 fromStart = point - start[0].xyz;
  // A lap ends when the craft's centre reaches the start, which is when its nose touches this band.
  float past = dot(fromStart, start[1].xyz) - 2., pastPixel = fwidth(past);
  float a = stripes(p.x / 1.2 + .25, .5, pixel.x / 1.2), b = stripes(past / 1.2, .5, pastPixel / 1.2);
  float band = line(past, .9, pastPixel) * step(length(cross(fromStart, start[1].xyz)), start[0].w);
  albedo = mix(albedo, mix(vec3(.07, .06, .13), WHITE * .62, a + b - 2. * a * b), band);
  lamps *= 1. - band;
  pane *= 1. - band;
#endif

  vec3 color = underVehicles(albedo * daylight(point, normal) + lamps, point, normal);
  vec4 haze = clamp(veil, 0., 1.);
  color = color * haze.a + haze.rgb;
#ifdef ENCLOSED
  gl_FragColor = vec4(color, 1.) * (1. - pane * .72);
#else
  gl_FragColor = vec4(color, 1.);
#endif
}
`;

/**
 * An `enclosed` surface, such as a tube or a room, gets windows, so that the sky still tells up from down. A `washed`
 * one takes a colour and its strength from each vertex's `wash`: see `TrackView.showDifficulty`.
 */
export function surfaceMaterial(
  shading: Shading,
  look: Surface['look'],
  enclosed: boolean,
  start: Station | null,
  washed = false,
): ShaderMaterial {
  const material = shading.material({
    name: enclosed ? `${look} with windows` : look,
    vertex: VERTEX,
    fragment: FRAGMENT,
    attributes: ['position', 'normal', 'uv', 'width', ...(washed ? ['wash'] : [])],
    uniforms: ['start'],
    defines: [
      look.toUpperCase(),
      ...(enclosed ? ['ENCLOSED'] : []),
      ...(start ? ['START'] : []),
      ...(washed ? ['WASH'] : []),
    ],
    blended: enclosed,
  });
  material.forceDepthWrite = true;
  if (start) moveStartLine(material, start);
  return material;
}

export function moveStartLine(material: ShaderMaterial, start: Station): void {
  material.setArray4('start', [...start.position, start.halfWidth, ...start.forward, 0]);
}
