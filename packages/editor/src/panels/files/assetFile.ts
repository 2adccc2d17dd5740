import { readText } from "../../ui/readText.js";

/** The library's own limit for an asset. */
export const MAX_ASSET_BYTES: number = 5 * 1024 * 1024;

/** The text of a file that is meant as an asset, faults and all. For any other file it throws, and says why. */
export async function readAssetFile(file: Blob): Promise<string> {
  // In UTF-16, an asset within the limit can take twice the room.
  const text = file.size > 2 * MAX_ASSET_BYTES + 2 ? undefined : await readText(file);
  if (text === undefined || new Blob([text]).size > MAX_ASSET_BYTES) {
    throw new Error("It is larger than an asset's limit of 5 MB.");
  }
  if (text.trim() === "") throw new Error("It is empty.");
  if (!startsAsObject(text)) throw new Error("It is no camera asset: it does not hold a JSON object.");
  if (!/\brigs["'”]?\s*:|"director"\s*:\s*\{/.test(text)) throw new Error('It is no camera asset: it has no "rigs".');
  return text;
}

function startsAsObject(text: string): boolean {
  const blank = /\s+|\/\/.*|\/\*[^]*?\*\//y;
  let start = 0;
  while (blank.test(text)) start = blank.lastIndex;
  return text[start] === "{";
}
