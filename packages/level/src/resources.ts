import { BufferUtils, GLB_BUFFER, type GLTF, type JSONDocument } from "@gltf-transform/core";
import type { Container } from "./container.js";
import { damaged, quoted } from "./faults.js";
import type { Sources } from "./level.js";
import { checkFileSize } from "./limits.js";

const ON_THE_NETWORK = /^(?!file:)([a-z][a-z\d+.-]+:)?\/\//i;
const ABSOLUTE = /^(\/|[a-z]+:)/i;

/** Reads the buffers and images. A missing buffer throws, and a missing image has no bytes. */
export async function readResources(
  { json, binary }: Container,
  fileSize: number,
  sources: Sources,
): Promise<JSONDocument["resources"]> {
  const resources: Record<string, Uint8Array> = Object.create(null);
  let size = fileSize;
  const read = async (uri: string): Promise<Uint8Array | undefined> => {
    if (uri.startsWith("data:")) return BufferUtils.createBufferFromDataURI(uri);
    if (ON_THE_NETWORK.test(uri)) return undefined;
    const bytes = await sources.readSideFile?.(pathOf(uri));
    checkFileSize((size += bytes?.length ?? 0));
    return bytes;
  };

  for (const [index, buffer] of (json.buffers ?? []).entries()) {
    const { uri, byteLength } = buffer;
    if (isMeshoptFallback(buffer)) {
      delete buffer.uri;
      resources[GLB_BUFFER] ??= binary ?? new Uint8Array();
      continue;
    }
    const bytes = uri ? await read(uri) : binary;
    if (!bytes) throw uri ? missing(uri) : damaged("it has no data for its meshes");
    if (bytes.length < byteLength) {
      const what = uri && !uri.startsWith("data:") ? `Its side file ${quoted(pathOf(uri))}` : "Its data";
      throw new Error(`${what} is cut short: it has ${bytes.length} of its ${byteLength} bytes.`);
    }
    resources[(buffer.uri = `buffer${index}`)] = bytes;
  }
  for (const [index, image] of (json.images ?? []).entries()) {
    const { uri } = image;
    image.name = uri && !uri.startsWith("data:") ? pathOf(uri) : image.name || `image ${index}`;
    if (image.bufferView !== undefined) continue;
    image.mimeType ??= /\.jpe?g$|^data:image\/jpeg/i.test(uri ?? "") ? "image/jpeg" : "image/png";
    resources[(image.uri = `image${index}`)] = (uri && (await read(uri))) || new Uint8Array();
  }
  return resources as JSONDocument["resources"];
}

/** Such a buffer is only for readers that have no decoder. */
function isMeshoptFallback({ extensions }: GLTF.IBuffer): boolean {
  return Boolean((extensions?.EXT_meshopt_compression as { fallback?: boolean } | undefined)?.fallback);
}

function missing(uri: string): Error {
  if (ON_THE_NETWORK.test(uri)) return new Error(`Its data is at ${quoted(uri)}, and nothing is fetched.`);
  return new Error(`Its side file ${quoted(pathOf(uri))} is missing.`);
}

/** Exporters also write bare percent signs, backslashes, and paths on the artist's own disk. */
function pathOf(uri: string): string {
  let path = uri;
  try {
    path = decodeURIComponent(uri);
  } catch {
    // It was not encoded.
  }
  path = path.replaceAll("\\", "/");
  return ABSOLUTE.test(path) ? path.slice(path.lastIndexOf("/") + 1) : path;
}
