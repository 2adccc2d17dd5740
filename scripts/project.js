import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} path */
export function readProjectJson(path) {
  return JSON.parse(readFileSync(join(root, path), "utf8"));
}
