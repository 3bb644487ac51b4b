/** A file's materials in the stage's light, and the hologram that stands for the other solver's copy. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { LIGHT_GLSL } from '../../render/atmosphere.js';
import { PLACEMENT_GLSL } from '../../render/placement-glsl.js';
import type { Shading } from '../../render/shading.js';
import { MAP_KINDS } from '../appearance/appearance.js';
import type { Material, TextureImage, TextureMap } from '../appearance/appearance.js';

const VARYINGS = /* glsl */ `
varying vec3 sight;
varying vec3 worldNormal;
varying vec3 local;
varying vec3 size;
varying vec4 paint;
varying vec2 st;
`;

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
attribute vec2 uv;
attribute vec4 tint;
${PLACEMENT_GLSL}
uniform mat4 viewProjection;
uniform vec3 cameraPosition;
${VARYINGS}
void main() {
  mat4 matrix = placement();
  vec3 x = matrix[0].xyz, y = matrix[1].xyz, z = matrix[2].xyz, point = (matrix * vec4(position, 1.)).xyz;
  size = vec3(length(x), length(y), length(z));
  local = position;
  sight = point - cameraPosition;
  // The cofactors carry a normal through any scale and shear.
  worldNormal = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;
  worldNormal /= max(length(worldNormal), 1e-30);
  st = uv;
#ifdef HOLOGRAM
  paint = tint;
  // Set back a little, so that it does not flicker on a solid face in the same plane.
  point += sight * .0015;
#else
  paint = tint * color;
#endif
  gl_Position = viewProjection * vec4(point, 1.);
}
`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
${VARYINGS}
// x: metallic. y: roughness. z: alpha cutoff.
uniform vec4 finish;
uniform vec4 emissive;
uniform int side;
${MAP_KINDS.map((kind) => `#ifdef ${kind.toUpperCase()}_MAP\nuniform sampler2D ${kind}Map;\n#endif`).join('\n')}

float inside(float x) { return clamp(x / max(fwidth(x), 1e-9) + .5, 0., 1.); }

float ruled(vec2 at, float duty) {
  vec2 pixel = fwidth(at);
  return max(stripes(at.x, duty, pixel.x), stripes(at.y, duty, pixel.y));
}

vec3 patterned(vec3 color, vec3 point) {
#if defined(BOX)
  // Of the distances to the three pairs of faces, one is zero here and the middle one is to the nearest edge.
  vec3 d = (1. - abs(local)) * size;
  float edge = max(min(d.x, d.y), min(max(d.x, d.y), d.z));
  return mix(color, vec3(1.), .3 * inside(min(.16 * min(size.x, min(size.y, size.z)), .03) - edge));
#elif defined(BALL)
  // Light and dark octants show spin about any axis.
  return mix(color, vec3(1.), .3 * inside(local.x * local.y * local.z));
#elif defined(FLOOR)
  return mix(color, vec3(.66, .6, .95), max(.2 * ruled(point.xz, .02), .35 * ruled(point.xz / 5., .008)));
#else
  return color;
#endif
}

#ifdef NORMAL_MAP
// The directions of u and v along the surface come from how both change from pixel to pixel.
vec3 bumped(vec3 normal) {
  vec3 a = cross(dFdy(sight), normal), b = cross(normal, dFdx(sight)), bump = texture(normalMap, st).xyz * 2. - 1.;
  vec3 u = a * dFdx(st).x + b * dFdy(st).x, v = a * dFdx(st).y + b * dFdy(st).y;
  return normalize((u * bump.x - v * bump.y) / max(max(length(u), length(v)), 1e-20) + normal * bump.z);
}
#endif

void main() {
  float range = length(sight);
  vec3 direction = sight / range, point = cameraPosition + sight;
  vec3 facet = cross(normalize(dFdx(sight)), normalize(dFdy(sight)));
  vec3 normal = seenSide(dot(worldNormal, worldNormal) > .01 ? worldNormal : facet, sight);
#ifdef HOLOGRAM
  float edge = 1. - abs(dot(direction, normal));
  float density = paint.a * (.5 + .3 * edge * edge);
  gl_FragColor = vec4(paint.rgb * density * (1.2 + .35 * max(dot(normal, KEY), 0.)), density);
#else
  vec4 base = vec4(patterned(paint.rgb, point), paint.a);
  vec2 surface = finish.xy;
  vec3 glow = emissive.rgb;
  float sun = sunlight(point, normal);
#ifdef COLOR_MAP
  base *= texture(colorMap, st);
#endif
#ifdef ROUGHNESS_MAP
  surface *= texture(roughnessMap, st).bg;
#endif
#ifdef EMISSIVE_MAP
  glow *= texture(emissiveMap, st).rgb;
#endif
#ifdef NORMAL_MAP
  normal = bumped(normal);
#endif
#ifdef MASK
  if (base.a < finish.z) discard;
#endif
  float facing = clamp(-dot(direction, normal), 0., 1.), rim = (1. - facing) * (1. - facing);
  float metal = surface.x, gloss = (1. - surface.y) * (1. - surface.y);
  vec3 mirrored = reflect(direction, normal), tinge = mix(vec3(1.), base.rgb, metal);
  // Greyer than the stage's daylight, so that a file's colours stay its own.
  vec3 light = mix(vec3(.46, .40, .47), vec3(.52, .53, .66), normal.y * .5 + .5) + .14 * facing;
  light += vec3(.58, .52, .38) * max(dot(normal, KEY), 0.) * sun;
  vec3 color = base.rgb * light * (1. - .5 * metal * gloss);
  color = mix(color, air(mirrored) * tinge, gloss * (.05 + .4 * metal + .4 * rim * rim));
  color += tinge * vec3(1., .9, .75) * sun * (.04 + .8 * gloss) * pow(max(dot(mirrored, KEY), 0.), 4. + 120. * gloss);
  color = underVehicle(min(color, 1.) + glow, point, normal, pads[2 * side], pads[2 * side + 1]);
  color = hazed(color, air(direction), range);
#ifdef BLENDED
  gl_FragColor = vec4(color, 1.) * base.a;
#else
  gl_FragColor = vec4(color, 1.);
#endif
#endif
}
`;

/** By glTF's numbers. */
const WRAPS: Readonly<Record<number, number>> = { 33071: Texture.CLAMP_ADDRESSMODE, 33648: Texture.MIRROR_ADDRESSMODE };
const PROGRAM = {
  vertex: VERTEX,
  fragment: FRAGMENT,
  attributes: ['position', 'normal', 'color', 'uv', 'tint'],
  uniforms: ['finish', 'emissive', 'side'],
};

function textureOf(scene: Scene, { image, wrap, nearest }: TextureMap): Texture {
  const sampling = nearest ? Texture.NEAREST_LINEAR_MIPLINEAR : Texture.TRILINEAR_SAMPLINGMODE;
  const pixels = new Uint8Array(image.pixels.buffer);
  const texture = RawTexture.CreateRGBATexture(pixels, image.width, image.height, scene, true, false, sampling);
  [texture.wrapU, texture.wrapV] = [0, 1].map((axis) => WRAPS[wrap?.[axis] ?? 0] ?? Texture.WRAP_ADDRESSMODE);
  return texture;
}

/** Makes each material and texture once. */
export class SurfaceMaterials {
  readonly hologram: ShaderMaterial;
  private readonly materials = new Map<Material, ShaderMaterial>();
  private readonly textures = new Map<TextureImage, Texture>();

  /** `bind` is called as a solid material is about to be drawn with. */
  constructor(
    private readonly shading: Shading,
    private readonly bind: (material: ShaderMaterial) => void,
  ) {
    this.hologram = shading.material({ ...PROGRAM, name: 'twin', defines: ['HOLOGRAM'], blended: true });
    // Only its nearest layer is drawn, or a heap would add up to a solid.
    this.hologram.needDepthPrePass = true;
  }

  get(source: Material): ShaderMaterial {
    const known = this.materials.get(source);
    if (known) return known;
    const { metallic, roughness, cutoff, emissive, blended, maps, pattern = 'plain' } = source;
    const kinds = MAP_KINDS.filter((kind) => maps[kind]);
    const features = [pattern, ...kinds.map((kind) => `${kind}_map`), blended && 'blended', cutoff > 0 && 'mask'];
    const defines = features.flatMap((feature) => (feature ? [feature.toUpperCase()] : []));
    const samplers = kinds.map((kind) => `${kind}Map`);
    const material = this.shading.material({ ...PROGRAM, name: 'surface', defines, samplers, blended });
    material.setArray4('finish', [metallic, roughness, cutoff, 0]).setArray4('emissive', [...emissive, 0]);
    for (const kind of kinds) {
      const map = maps[kind]!;
      if (!this.textures.has(map.image)) this.textures.set(map.image, textureOf(this.shading.scene, map));
      material.setTexture(`${kind}Map`, this.textures.get(map.image)!);
    }
    material.onBindObservable.add(() => this.bind(material));
    this.materials.set(source, material);
    return material;
  }

  dispose(): void {
    for (const each of [this.hologram, ...this.materials.values(), ...this.textures.values()]) each.dispose();
  }
}
