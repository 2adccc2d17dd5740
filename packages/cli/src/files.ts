import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ParseOptions } from "babylon-gameplay-cameras/core";

/** The command could not do its work, as opposed to finding a fault. */
export class UsageError extends Error {}

const MEGABYTE = 1024 * 1024;

function encodingOf(bytes: Uint8Array): string {
  // JSON starts with an ASCII character, so a zero byte gives UTF-16 away even with no byte-order mark.
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0)) return "utf-16le";
  return (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0 ? "utf-16be" : "utf-8";
}

/** Reads UTF-8 or UTF-16, from standard input if the name is "-". */
export function readTextFile(file: string, maxMegabytes: number): string {
  let bytes: Uint8Array;
  try {
    // UTF-16 takes two bytes a character.
    if (file !== "-" && statSync(file).size > 2 * maxMegabytes * MEGABYTE + 2) {
      throw new Error(`The file is larger than the limit of ${maxMegabytes} MB.`);
    }
    bytes = readFileSync(file === "-" ? 0 : file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(
      code === "ENOENT" ? "There is no such file." : code === "EISDIR" ? "This is a folder." : message,
    );
  }
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.");
  }
}

/** The `nodes` and `directors` that a module of the user's exports. */
export async function loadTypes(file: string | undefined): Promise<ParseOptions> {
  if (file === undefined) return {};
  let types: ParseOptions;
  try {
    types = (await import(pathToFileURL(resolve(file)).href)) as ParseOptions;
  } catch (error) {
    throw new UsageError(`${file}: ${(error as Error).message}`);
  }
  const { nodes, directors } = types;
  if (!Array.isArray(nodes) && !Array.isArray(directors)) {
    throw new UsageError(`${file}: It must export an array named "nodes" or "directors".`);
  }
  return { nodes, directors };
}

/** Keeps an author's text from moving the terminal's cursor, or from passing for another line of the report. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
