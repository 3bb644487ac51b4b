/** Lets lamps, the colours above 1, bleed light: blurred at a quarter size and added back. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import '@babylonjs/core/Shaders/postprocess.vertex.js';

const HEAD = 'varying vec2 vUV;\nuniform sampler2D textureSampler;\nuniform vec2 stride;\n';

const SHADERS = {
  lamps: /* glsl */ `
    vec3 lamp(vec2 corner) {
      vec3 color = min(texture2D(textureSampler, vUV + corner * stride).rgb, 3.);
      return color * smoothstep(1.03, 1.3, max(color.r, max(color.g, color.b)));
    }
    void main() {
      gl_FragColor = vec4((lamp(vec2(1.)) + lamp(vec2(-1.)) + lamp(vec2(1., -1.)) + lamp(vec2(-1., 1.))) * .25, 1.);
    }`,
  blur: /* glsl */ `
    void main() {
      vec4 sum = vec4(0.);
      for (float i = -8.; i <= 8.; i++) {
        sum += vec4(texture2D(textureSampler, vUV + i * stride).rgb, 1.) * exp(-.36 * abs(i));
      }
      gl_FragColor = sum / sum.a;
    }`,
  merge: /* glsl */ `
    uniform sampler2D picture;
    void main() {
      gl_FragColor = vec4(texture2D(picture, vUV).rgb + .6 * texture2D(textureSampler, vUV).rgb, 1.);
    }`,
};

/** Between the blur's taps, as a share of the picture's height, so that a halo is as wide at any resolution. */
const BLUR_STRIDE = 0.0042;
const SAMPLES = 4;

/** Returns a function that takes the bloom off again. */
export function addBloom(camera: Camera): () => void {
  const engine = camera.getEngine();
  if (!engine.getCaps().textureHalfFloatRender) return () => {};
  const pass = (shader: keyof typeof SHADERS, size: number, stride: () => [number, number]): PostProcess => {
    ShaderStore.ShadersStore[`${shader}BloomFragmentShader`] = HEAD + SHADERS[shader];
    const process = new PostProcess(`bloom ${shader}`, `${shader}Bloom`, {
      camera,
      size,
      uniforms: ['stride'],
      samplers: ['picture'],
      samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
      textureType: Constants.TEXTURETYPE_HALF_FLOAT,
    });
    process.onApplyObservable.add((effect) => effect.setFloat2('stride', ...stride()));
    return process;
  };
  const lamps: PostProcess = pass('lamps', 1, () => [1 / lamps.width, 1 / lamps.height]);
  const across = pass('blur', 0.25, () => [(BLUR_STRIDE * lamps.height) / lamps.width, 0]);
  const down = pass('blur', 0.25, () => [0, BLUR_STRIDE]);
  const merge = pass('merge', 0.25, () => [0, 0]);
  lamps.samples = SAMPLES;
  merge.onApplyObservable.add((effect) => effect.setTextureFromPostProcess('picture', lamps));
  return () => {
    for (const process of [merge, down, across, lamps]) process.dispose(camera);
  };
}
