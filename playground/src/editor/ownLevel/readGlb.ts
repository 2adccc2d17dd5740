const MOST_MEGABYTES = 200;
const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const HEADERS_LENGTH = 20;

/** Babylon would fetch the decoders for these from the internet. */
const COMPRESSIONS = new Map([
  ["KHR_draco_mesh_compression", "Draco"],
  ["EXT_meshopt_compression", "meshopt"],
  ["KHR_meshopt_compression", "meshopt"],
  ["KHR_texture_basisu", "KTX2"],
]);

/** A file's bytes, once they look like a whole .glb that has meshes and needs nothing else. Else throws the reason. */
export async function readGlb(file: Blob): Promise<Uint8Array> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`It is ${Math.ceil(file.size / 1e6)} MB, and the limit is ${MOST_MEGABYTES} MB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const gltf = readDescription(bytes);

  for (const extension of listOf(gltf, "extensionsRequired")) {
    const name = COMPRESSIONS.get(String(extension));
    if (name) throw new Error(`It needs a ${name} decoder, which this page lacks. Export it without compression.`);
  }
  for (const part of [...listOf(gltf, "buffers"), ...listOf(gltf, "images")]) {
    const uri = memberOf(part, "uri");
    if (uri !== undefined && !(typeof uri === "string" && /^data:[^,]*;base64,/.test(uri))) {
      const shown = JSON.stringify(uri).slice(0, 100);
      throw new Error(`It refers to another file, ${shown}. Export it with everything embedded.`);
    }
  }
  if (!listOf(gltf, "nodes").some((node) => memberOf(node, "mesh") !== undefined)) {
    throw new Error("It has no meshes to walk on.");
  }
  return bytes;
}

function readDescription(bytes: Uint8Array): unknown {
  const view = new DataView(bytes.buffer);
  const word = (index: number): number => view.getUint32(4 * index, true);
  if (bytes.length < 4 || word(0) !== MAGIC) throw new Error("It is not a .glb file. Export the level as glTF Binary.");
  if (bytes.length < HEADERS_LENGTH) throw new Error("It is cut short.");
  if (word(1) !== 2) throw new Error(`It is glTF version ${word(1)}, and only version 2 can be read.`);
  if (bytes.length < word(2)) throw new Error(`It is cut short: it has ${bytes.length} of its ${word(2)} bytes.`);
  const damaged = "It is damaged: its description of the scene cannot be read.";
  if (word(4) !== JSON_CHUNK) throw new Error(damaged);
  try {
    return JSON.parse(new TextDecoder().decode(bytes.subarray(HEADERS_LENGTH, HEADERS_LENGTH + word(3))));
  } catch (cause) {
    throw new Error(damaged, { cause });
  }
}

function memberOf(value: unknown, key: string): unknown {
  return (value as Record<string, unknown> | null)?.[key];
}

function listOf(value: unknown, key: string): unknown[] {
  const list = memberOf(value, key);
  return Array.isArray(list) ? list : [];
}
