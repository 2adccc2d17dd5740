import { createHash, randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ASSET_LIMIT } from "../../cli/src/check.js";
import { readBytes } from "../../cli/src/files.js";

const ENDINGS = /\r\n?|\n/g;

const versionOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export function readText(path: string): { text: string; version: string } {
  const bytes = readBytes(path, ASSET_LIMIT);
  return { text: legacyHookDecode(bytes).replace(ENDINGS, "\n"), version: versionOf(bytes) };
}

/** A line that `old` has keeps its ending, and any other takes that of the line before. */
function withEndingsOf(old: string, text: string): string {
  const parts = old.split(/(\r\n?|\n)/);
  const endings = new Map<string, string[]>();
  for (let at = parts.length - 3; at >= 0; at -= 2) {
    if (!endings.get(parts[at])?.push(parts[at + 1])) endings.set(parts[at], [parts[at + 1]]);
  }
  let ending = parts[1] ?? "\n";
  const lines = text.split(ENDINGS);
  const last = lines.pop();
  return lines.map((line) => line + (ending = endings.get(line)?.pop() ?? ending)).join("") + last;
}

function encodeLike(old: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(old);
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Replaces a file in one step, if it is still at `version`. Its encoding, line endings and permissions stay. */
export function replaceText(link: string, text: string, version: string): void {
  const path = realpathSync(link);
  const old = readFileSync(path);
  const oldText = legacyHookDecode(old);
  if (!encodeLike(old, oldText).equals(old)) throw new Error("It has bytes that are not UTF-8, which would be lost.");
  // A rename would replace a read-only file too.
  accessSync(path, constants.W_OK);
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, encodeLike(old, withEndingsOf(oldText, text)), { flag: "wx", flush: true });
    chmodSync(draft, statSync(path).mode);
    if (versionOf(readFileSync(path)) !== version) throw new Error("It has changed on disk.");
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
