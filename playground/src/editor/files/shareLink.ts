import { MAX_ASSET_BYTES } from "../../../../packages/editor/src/panels/files/assetFile.js";

// A link is `?level=NAME#asset=1.DATA`. DATA is the text in UTF-8, deflated with zlib's checksum, in base64url.

const PREFIX = "#asset=";
const VERSION = 1;
/** Browsers refuse addresses not much longer. */
const MAX_LINK_LENGTH = 1_000_000;
/** Deflate expands about a thousandfold at most, so a piece of this size overshoots the limit by little. */
const PIECE_BYTES = 1024;

const DAMAGED = "It is damaged, or was cut short when it was copied.";
const TOO_LARGE = "It holds more than an asset's limit of 5 MB.";

export function isShareFragment(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** A link to the page at `address` that opens an asset's text in a level. */
export async function createShareLink(address: string, levelName: string, text: string): Promise<string> {
  const plain = new Blob([text]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (plain.size > MAX_ASSET_BYTES || data.length > MAX_LINK_LENGTH) {
    throw new Error("The asset is too large for a link. Save it as a file instead.");
  }
  return new URL(`?${new URLSearchParams({ level: levelName })}${PREFIX}${VERSION}.${data}`, address).href;
}

/** The text that a link's fragment holds. Throws, and says why, if it cannot be read. */
export async function readShareFragment(fragment: string): Promise<string> {
  const [, version, data] = /^(\d{1,9})\.(.*)$/.exec(fragment.slice(PREFIX.length)) ?? [];
  if (Number(version) > VERSION) {
    throw new Error(`It is from a newer editor: its format is ${version}, and this one reads ${VERSION}.`);
  }
  if (Number(version) !== VERSION) throw new Error(DAMAGED);
  const text = await unpack(data).catch((cause: unknown) => {
    throw new Error(DAMAGED, { cause });
  });
  if (text === undefined) throw new Error(TOO_LARGE);
  return text;
}

/** Gives up, with `undefined`, as soon as the text passes the limit. */
async function unpack(data: string): Promise<string | undefined> {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  let sent = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) =>
      sent < packed.length ? stream.enqueue(packed.slice(sent, (sent += PIECE_BYTES))) : stream.close(),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > MAX_ASSET_BYTES) return reader.cancel().then(() => undefined);
    text += decoder.decode(piece.value, { stream: true });
  }
  return text + decoder.decode();
}
