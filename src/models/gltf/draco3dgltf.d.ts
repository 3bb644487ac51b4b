// The package's own entry also loads the encoder, which is twice the size.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoder(options: { locateFile?: () => string }): Promise<unknown>;
}
