// The build carries it as bytes.
declare module "draco3dgltf/draco_decoder_gltf.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
