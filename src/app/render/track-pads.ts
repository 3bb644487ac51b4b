/** Draws all of a track's boost pads in one call: chevrons that race along the surface. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import * as vec3 from '../../core/math/vec3.js';
import type { BoostPad } from '../../track/track.js';
import { LIGHT_GLSL } from './atmosphere.js';
import type { Geometry } from './geometry.js';
import type { Shading } from './shading.js';

/** In metres over the true surface, which a hollow's facets cut inside. */
const LIFT = 0.07;

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec4 color;
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
varying vec3 sight;
varying vec4 place;
void main() {
  sight = position - cameraPosition;
  place = color;
  gl_Position = viewProjection * vec4(position, 1.);
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
varying vec3 sight;
// Metres from the pad's middle, and then its half width and half length.
varying vec4 place;
const vec3 GREEN = vec3(.42, 1.3, .62);
void main() {
  vec2 p = place.xy, pixel = fwidth(p), toEdge = place.zw - abs(p);
  float run = (p.y + abs(p.x) * .9) / 3.2 - weather.x * 2.2;
  float chevron = stripes(run, .46, (pixel.y + pixel.x * .9) / 3.2) * smoothstep(.3, .45, min(toEdge.x, toEdge.y));
  float border = max(line(toEdge.x, .16, pixel.x), line(toEdge.y, .16, pixel.y));
  vec3 color = mix(vec3(.03, .13, .1), mix(GREEN, vec3(1.2), .35 * fade(0., place.z, abs(p.x))), max(chevron, border));
  float range = length(sight);
  gl_FragColor = vec4(hazed(color, air(sight / range), range), 1.);
}
`;

export function padMaterial(shading: Shading): ShaderMaterial {
  const attributes = ['position', 'color'];
  const material = shading.material({ name: 'boost pads', vertex: VERTEX, fragment: FRAGMENT, attributes });
  // From far off the lift is less than a step of the depth buffer.
  material.zOffsetUnits = -4;
  return material;
}

export function padGeometry(pads: readonly BoostPad[]): Geometry {
  const geometry: Geometry & { colors: number[] } = { positions: [], normals: [], indices: [], colors: [] };
  for (const { rows, width, length } of pads) {
    for (const [row, spots] of rows.entries()) {
      for (const [column, { position, up }] of spots.entries()) {
        const vertex = geometry.positions.length / 3;
        const [across, along] = [column / (spots.length - 1) - 0.5, row / (rows.length - 1) - 0.5];
        const lifted = vec3.addScaled(position, up, LIFT);
        geometry.positions.push(lifted[0], lifted[1], lifted[2]);
        geometry.normals.push(up[0], up[1], up[2]);
        geometry.colors.push(across * width, along * length, width / 2, length / 2);
        const behind = vertex - spots.length;
        if (row > 0 && column > 0) geometry.indices.push(behind - 1, behind, vertex - 1, behind, vertex, vertex - 1);
      }
    }
  }
  return geometry;
}
