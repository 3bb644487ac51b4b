/** Grass, sand, water, blight and rock, painted from a texture with one texel for each cell. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { LIGHT_GLSL } from '../../render/atmosphere.js';
import type { Shading } from '../../render/shading.js';

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
uniform mat4 viewProjection;
varying vec3 point;
varying vec3 facing;
void main() {
  point = position;
  facing = normal;
  gl_Position = viewProjection * vec4(position, 1.);
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
// Red: water, half for shallow. Green: blight. Blue: cliff. Alpha: 0.7 for dirt, 1 for rock or, on a cliff, the boundary.
uniform sampler2D land;
uniform sampler2D flags;
// The map's columns and rows, a cell's side in metres, and 1 if the flags are shown.
uniform vec4 grid;
varying vec3 point;
varying vec3 facing;

float hash(vec2 p) {
  vec3 q = fract(p.xyx * .1031);
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}

float noise(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0., 1., p - i), e = vec2(1., 0.);
  return mix(mix(hash(i), hash(i + e), f.x), mix(hash(i + e.yx), hash(i + 1.), f.x), f.y);
}

void main() {
  vec2 cell = vec2(point.x, -point.z) / grid.z;
  float pixel = max(length(dFdx(cell)), length(dFdy(cell))), near = fade(.1, .5, pixel);
  float broad = noise(cell * .13), fine = mix(.5, noise(cell * 1.3 + point.y), near);
  vec4 kind = texture2D(land, cell / grid.xy);
  float rough = (fine - .5) * .3;
  vec4 own = texelFetch(land, ivec2(cell), 0);

  vec3 color = mix(vec3(.25, .47, .19), vec3(.38, .58, .22), broad * .75 + fine * .25);
  color = mix(color, vec3(.55, .47, .31) + .1 * fine, smoothstep(.25, .5, kind.a + rough));
  vec3 rock = mix(vec3(.44, .41, .38), vec3(.58, .54, .47), fine * .6 + broad * .4);
  color = mix(color, rock, smoothstep(.75, .95, kind.a));
  vec3 blight = mix(vec3(.2, .15, .25), vec3(.4, .27, .45), fade(0., .09, abs(fine - .5)) * near * .6 + broad * .4);
  color = mix(color, blight, smoothstep(.4, .55, kind.g + rough));
  color = mix(color, vec3(.76, .7, .48), smoothstep(.02, .14, kind.r * (1. + 3. * rough)));
  float wave = sin(cell.x * 1.1 + cell.y * 2.3 + weather.x * 1.3 + 5. * fine + 14. * broad);
  vec3 water = mix(vec3(.25, .62, .66), vec3(.08, .33, .58), smoothstep(.5, 1., kind.r));
  water += .05 * smoothstep(.7, 1., wave) * near + .35 * fade(.25, .38, kind.r + .02 * wave);
  color = mix(color, water, smoothstep(.23, .27, kind.r + .15 * rough));
  color *= 1. - .8 * min(kind.b, .5);

  // From afar no wall shows, so a cliff's top darkens to tell it from the ground that can be walked.
  vec3 top = mix(rock, vec3(.38, .45, .3), smoothstep(.85, 1., kind.b) * smoothstep(.35, .6, broad + rough));
  top *= mix(.55, .9, near);
  color = mix(color, mix(top, rock * .45, own.a), own.b);
  if (facing.y < .5) color = rock * (.66 + .16 * sin(point.y * 4. + 7. * noise(cell * .6)));

  color *= mix(daylight(point, facing), vec3(1.), .3);
  color = underVehicles(color, point, facing);
  if (grid.w > 0. && facing.y > .5) {
    vec4 flag = texture2D(flags, cell / grid.xy);
    float lines = max(stripes(cell.x, .05, pixel), stripes(cell.y, .05, pixel));
    color = mix(color * .8, flag.rgb, flag.a) * (1. - .45 * lines * near);
  }
  vec3 sight = point - cameraPosition;
  gl_FragColor = vec4(hazed(color, air(normalize(sight)), length(sight)), 1.);
}
`;

export function terrainMaterial(shading: Shading): ShaderMaterial {
  return shading.material({
    name: 'terrain',
    vertex: VERTEX,
    fragment: FRAGMENT,
    attributes: ['position', 'normal'],
    uniforms: ['grid'],
    samplers: ['land', 'flags'],
  });
}
