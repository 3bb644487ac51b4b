/** The workshop's materials: the model in clay, see-through shells for its colliders, and a ruled floor. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { LIGHT_GLSL } from '../render/atmosphere.js';
import { PLACEMENT_GLSL } from '../render/placement-glsl.js';
import type { Shading } from '../render/shading.js';

const VARYINGS = /* glsl */ `
varying vec3 sight;
varying vec3 worldNormal;
varying vec2 lines;
varying vec3 paint;
varying float focus;
`;

// color.a is the number of the vertex's node. focus is 1 on the selected node, -1 on the others, and 0 with none selected.
const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
attribute vec2 uv;
attribute vec4 tint;
${PLACEMENT_GLSL}
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
uniform float selected;
${VARYINGS}
void main() {
  mat4 matrix = placement();
  vec4 point = matrix * vec4(position, 1.);
  sight = point.xyz - cameraPosition;
  worldNormal = mat3(matrix) * normal;
  lines = uv;
  paint = color.rgb * tint.rgb;
  focus = selected < 0. ? 0. : abs(selected - color.a) < .5 ? 1. : -1.;
  gl_Position = viewProjection * point;
}
`;

const COMMON = /* glsl */ `
${LIGHT_GLSL}
${VARYINGS}
// A vertex with no normal is on a flat facet.
vec3 surfaceNormal() {
  vec3 facet = cross(dFdx(sight), dFdy(sight));
  vec3 normal = normalize(dot(worldNormal, worldNormal) > 0. ? worldNormal : facet);
  return dot(normal, sight) > 0. ? -normal : normal;
}
`;

const CLAY = /* glsl */ `
${COMMON}
void main() {
  vec3 normal = surfaceNormal();
  float light = .34 + .2 * normal.y + .3 * max(dot(normal, KEY), 0.) + .34 * max(-dot(normal, normalize(sight)), 0.);
  gl_FragColor = vec4((focus > .5 ? vec3(1.05, 1., .95) : paint * (1. + .25 * focus)) * light, 1.);
}
`;

// A line is drawn wherever either of the two coordinates in "lines" is zero.
const SHELL = /* glsl */ `
${COMMON}
uniform float strength;
void main() {
  vec3 normal = surfaceNormal();
  vec2 pixels = abs(lines) / max(fwidth(lines), 1e-7);
  float line = clamp(1.15 + max(focus, 0.) - min(pixels.x, pixels.y), 0., 1.);
  // The outlines of faces a few pixels wide would add up to a solid colour, so they fade.
  line *= clamp(.15 / max(fwidth(lines.x), 1e-7), .22, 1.);
  float rim = 1. + dot(normal, normalize(sight));
#ifdef GAP
  float density = mix(.3, .62, step(.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 9.)));
#else
  float density = max(line * .95, .13 + .3 * rim * rim * rim + .25 * max(focus, 0.)) * (focus < -.5 ? .3 : 1.);
#endif
  gl_FragColor = vec4(paint, 1.) * density * (focus > .5 ? max(strength, .7) : strength);
}
`;

// "lines" runs from -1 to 1 across the floor, and "cells" is the number of grid squares from its middle to its edge.
const FLOOR = /* glsl */ `
${COMMON}
uniform float cells;
void main() {
  vec2 at = lines * cells, pixel = fwidth(at);
  float grid = max(stripes(at.x, .03, pixel.x), stripes(at.y, .03, pixel.y));
  float cover = sight.y < 0. ? 1. - smoothstep(.55, 1., length(lines)) : 0.;
  vec3 color = mix(paint, vec3(.5, .46, .78), .55 * grid) * (.7 + .3 * sunlight(cameraPosition + sight, vec3(0., 1., 0.)));
  gl_FragColor = vec4(color, 1.) * cover;
}
`;

/** How strongly a shell shows where the model hides it. */
const HIDDEN_STRENGTH = 0.3;

function material(shading: Shading, name: string, fragment: string, defines: readonly string[] = []): ShaderMaterial {
  const attributes = ['position', 'normal', 'color', 'uv', 'tint'];
  const uniforms = ['selected', 'strength', 'cells'];
  const blended = fragment !== CLAY;
  return shading
    .material({ name, vertex: VERTEX, fragment, attributes, uniforms, defines, blended })
    .setFloat('selected', -1);
}

export function clayMaterial(shading: Shading): ShaderMaterial {
  return material(shading, 'model', CLAY);
}

export function floorMaterial(shading: Shading): ShaderMaterial {
  return material(shading, 'floor', FLOOR);
}

/** Two materials: for the part of a shell that is in sight, and for the part that the model hides. */
export function shellMaterials(shading: Shading, look: 'collider' | 'gap'): ShaderMaterial[] {
  return [false, true].map((hidden) => {
    const made = material(shading, look, SHELL, [look.toUpperCase()]);
    // A collider often lies exactly on its mesh, and must win there.
    [made.zOffset, made.zOffsetUnits] = [-1, -8];
    if (hidden) made.depthFunction = Constants.GREATER;
    return made.setFloat('strength', hidden ? HIDDEN_STRENGTH : 1);
  });
}
