import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { CameraAssetIssue, ParseOptions } from "babylon-gameplay-cameras/core";

/** The command could not do its work, as opposed to finding a fault. */
export class UsageError extends Error {
  /** `details` are printed below the message, one to a line. */
  constructor(
    message: string,
    readonly details: readonly string[] = [],
  ) {
    super(message);
  }
}

export interface SizeLimit {
  readonly bytes: number;
  /** What to say of a larger file. */
  readonly message: string;
}

/** Reads UTF-8, or what the file's byte-order mark names. The name "-" is standard input. */
export function readTextFile(file: string, limit: SizeLimit): string {
  return legacyHookDecode(readBytes(file, limit));
}

export function readBytes(file: string, limit?: SizeLimit): Buffer {
  try {
    if (limit && file !== "-" && statSync(file).size > limit.bytes) throw new Error(limit.message);
    const bytes = readFileSync(file === "-" ? 0 : file);
    // A pipe's size is known only now.
    if (limit && bytes.length > limit.bytes) throw new Error(limit.message);
    return bytes;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(
      code === "ENOENT" ? "There is no such file." : code === "EISDIR" ? "This is a folder." : message,
    );
  }
}

/** The `nodes` and `directors` that a module of the user's exports. */
export async function loadTypes(file: string | undefined): Promise<ParseOptions> {
  if (file === undefined) return {};
  let types: ParseOptions;
  try {
    types = (await import(pathToFileURL(resolve(file)).href)) as ParseOptions;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ERR_UNKNOWN_FILE_EXTENSION" || !/\.[cm]?tsx?$/.test(file))
      throw new UsageError(`${file}: ${message}`);
    const compiled = basename(file).replace(/ts$|tsx$/, "js");
    throw new UsageError(`${file}: This Node cannot import TypeScript. Compile it, and give --types the JavaScript:`, [
      `npx tsc --ignoreConfig --skipLibCheck --module esnext --moduleResolution bundler --outDir out ${file}`,
      `--types out/${compiled}`,
    ]);
  }
  return typesIn(types, file);
}

/** A line of advice if a type is unknown, or else none. */
export function adviceOnTypes(issues: readonly CameraAssetIssue[]): string[] {
  return issues.some(({ message }) => /^Unknown (node|director) type /.test(message))
    ? ['If the game has types of its own, give --types a module that exports its "nodes" or "directors".']
    : [];
}

export function typesIn({ nodes, directors }: ParseOptions, file: string): ParseOptions {
  if (!Array.isArray(nodes) && !Array.isArray(directors)) {
    throw new UsageError(`${file}: It must export an array named "nodes" or "directors".`);
  }
  return { nodes, directors };
}

/** One fault, in the form that terminals and editors make a link of. */
export function describeIssue(
  file: string,
  { line = 1, column = 1, path, message }: CameraAssetIssue,
  severity = "error",
): string {
  return printable(`${file}:${line}:${column}: ${severity}: ${path && `${path}: `}${message}`);
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Keeps an author's text from moving the terminal's cursor, or from passing for another line of the report. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
