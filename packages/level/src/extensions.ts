import { Logger, WebIO, type GLTF, type PlatformIO } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
import { quoted } from "./faults.js";
import type { Sources } from "./level.js";

export const COMPRESSIONS = [KHRDracoMeshCompression, EXTMeshoptCompression];
const SHAPES = [...COMPRESSIONS, EXTMeshGPUInstancing, KHRMeshQuantization];
const LOOKS = [KHRMaterialsPBRSpecularGlossiness, KHRMaterialsUnlit, KHRTextureTransform];
/** Extensions with such names move no triangle, so a file that requires one can be read without it. */
const HARMLESS = /_(materials?|texture|techniques|lights|animation|audio|xmp|node|interactivity)(_|$)/;

/** Leaves the file requiring only extensions that are read here, or throws. */
export function settleExtensions(json: GLTF.IGLTF): void {
  // The KHR form of meshopt has the same fields as the EXT form, and the same decoder.
  const rename = (name: string): string => name.replace("KHR_meshopt", "EXT_meshopt");
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (extensions?.KHR_meshopt_compression) extensions.EXT_meshopt_compression = extensions.KHR_meshopt_compression;
  }
  const required = (json.extensionsRequired ?? []).map(rename);
  json.extensionsUsed = [...(json.extensionsUsed ?? []).map(rename), ...required];
  json.extensionsRequired = required.filter((name) => !HARMLESS.test(name));
  const unknown = json.extensionsRequired.find((name) => !SHAPES.some((known) => known.EXTENSION_NAME === name));
  if (unknown) throw new Error(`It needs the extension ${quoted(unknown)}, which cannot be read. Export it without.`);
}

/** A reader with the decoders that this file needs. It is only ever given bytes, so it fetches nothing. */
export async function createReader({ extensionsUsed = [] }: GLTF.IGLTF, sources: Sources): Promise<PlatformIO> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions([...SHAPES, ...LOOKS]);
  if (extensionsUsed.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const { default: createDecoder } = await import("draco3dgltf/draco_decoder_gltf_nodejs.js");
    io.registerDependencies({ "draco3d.decoder": await createDecoder({ wasmBinary: await sources.readDracoWasm() }) });
  }
  if (extensionsUsed.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    io.registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }
  return io;
}
