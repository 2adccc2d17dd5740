import type { GLTF } from "@gltf-transform/core";
import { damaged, quoted } from "./faults.js";

const MAGIC = 0x46546c67;
const BINARY_CHUNK = 0x004e4942;
const HEADERS_LENGTH = 20;
const CHUNK_HEADER_LENGTH = 8;
const NO_GLTF = "It is not a glTF file. Export the level as .glb or .gltf.";

export interface Container {
  json: GLTF.IGLTF;
  /** The buffer inside a .glb. */
  binary?: Uint8Array;
}

/** Opens a .glb or a .gltf. glTF Transform could, but it does not tell a wrong file from one that is cut short. */
export function openContainer(bytes: Uint8Array): Container {
  if (bytes.length === 0) throw new Error("It is empty.");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const container = bytes.length >= 4 && view.getUint32(0, true) === MAGIC ? openGlb(bytes, view) : openText(bytes);
  const version = container.json?.asset?.version;
  if (version === undefined) throw new Error(NO_GLTF);
  if (!/^2(\.|$)/.test(version)) throw wrongVersion(quoted(String(version)));
  container.json.asset.version = "2.0";
  return container;
}

const wrongVersion = (version: string | number): Error =>
  new Error(`It is glTF version ${version}, and only version 2 can be read.`);

function openGlb(bytes: Uint8Array, view: DataView): Container {
  const wordAt = (offset: number): number => view.getUint32(offset, true);
  if (bytes.length < HEADERS_LENGTH) throw new Error("It is cut short.");
  if (wordAt(4) !== 2) throw wrongVersion(wordAt(4));
  if (bytes.length < wordAt(8)) throw new Error(`It is cut short: it has ${bytes.length} of its ${wordAt(8)} bytes.`);

  const textEnd = HEADERS_LENGTH + wordAt(12);
  const start = textEnd + CHUNK_HEADER_LENGTH;
  const hasBinary = start <= bytes.length && wordAt(textEnd + 4) === BINARY_CHUNK;
  try {
    const json = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADERS_LENGTH, textEnd)));
    return { json, binary: hasBinary ? bytes.subarray(start, start + wordAt(textEnd)) : undefined };
  } catch (cause) {
    throw damaged("its description of the scene cannot be read", cause);
  }
}

function openText(bytes: Uint8Array): Container {
  const text = new TextDecoder().decode(bytes).trim();
  if (text.startsWith("version https://git-lfs")) throw new Error('It is a Git LFS pointer. Run "git lfs pull".');
  if (!text.startsWith("{")) throw new Error(text.includes("{\0") ? "It is not in UTF-8, as glTF must be." : NO_GLTF);
  try {
    return { json: JSON.parse(text) };
  } catch (cause) {
    throw new Error(`It is cut short, or its JSON is damaged: ${(cause as Error).message}`, { cause });
  }
}
