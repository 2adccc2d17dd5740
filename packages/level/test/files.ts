import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Document, Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { createGlb } from "../../../test-support/glb.js";

const dracoWasm = createRequire(import.meta.url).resolve("draco3dgltf/draco_decoder_gltf.wasm");
export const sources = { readDracoWasm: () => readFile(dracoWasm) };

await MeshoptEncoder.ready;
export const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });

/** A document of unit cubes, from nodes as `createGlb` takes them. */
export const boxes = (nodes): Promise<Document> => io.readBinary(createGlb(nodes));

export const firstPrimitive = (document) => document.getRoot().listMeshes()[0].listPrimitives()[0];

export const accessor = (document, type, array) =>
  document.createAccessor().setType(type).setArray(array).setBuffer(document.getRoot().listBuffers()[0]);

export function compressed(document, method: "Draco" | "meshopt") {
  document.createExtension(method === "Draco" ? KHRDracoMeshCompression : EXTMeshoptCompression).setRequired(true);
  return document;
}

/** Gives the cubes a texture, which a .gltf keeps in a file of this name. */
export function textured(document, uri, bytes, mimeType = "image/png") {
  const texture = document.createTexture().setURI(uri).setImage(new Uint8Array(bytes)).setMimeType(mimeType);
  const primitive = firstPrimitive(document).setAttribute(
    "TEXCOORD_0",
    accessor(document, "VEC2", new Float32Array(16)),
  );
  primitive.getMaterial().setBaseColorTexture(texture);
  return document;
}

/** A .gltf and its side files. `change` may edit the description. */
export async function asGltf(document, change = (_json) => {}) {
  const { json, resources } = await io.writeJSON(document, { basename: "level" });
  change(json);
  return { bytes: Buffer.from(JSON.stringify(json)), files: resources };
}
