import type { Document, GLTF, PlatformIO } from "@gltf-transform/core";
import { openContainer } from "./container.js";
import { createReader, settleExtensions } from "./extensions.js";
import { damaged } from "./faults.js";
import type { Sources } from "./level.js";
import { checkFileSize } from "./limits.js";
import { readResources } from "./resources.js";
import { checkStructure, chooseScene } from "./structure.js";

export interface Gltf {
  /** It has one scene, which is its default. */
  document: Document;
  io: PlatformIO;
  notes: string[];
}

/** Checks and unpacks a file. `prepare` may change its description first. */
export async function openGltf(
  bytes: Uint8Array,
  sources: Sources,
  prepare: (json: GLTF.IGLTF) => void,
): Promise<Gltf> {
  checkFileSize(bytes.length);
  const container = openContainer(bytes);
  const { json } = container;
  const notes: string[] = [];
  try {
    // A level stands still.
    delete json.animations;
    prepare(json);
    settleExtensions(json);
    chooseScene(json, notes);
    checkStructure(json);
  } catch (error) {
    throw error instanceof TypeError ? damaged("its description of the scene is not laid out as glTF's", error) : error;
  }
  const resources = await readResources(container, bytes.length, sources);
  const io = await createReader(json, sources);
  try {
    return { document: await io.readJSON({ json, resources }), io, notes };
  } catch (cause) {
    throw damaged("its meshes or materials cannot be unpacked", cause);
  }
}
