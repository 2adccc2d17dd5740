// The package's own entry would bring the encoder too.
declare module "draco3dgltf/draco_decoder_gltf_nodejs.js" {
  export default function createDecoder(options: { wasmBinary: Uint8Array }): Promise<unknown>;
}
