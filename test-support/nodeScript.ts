import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "@jest/globals";
import { buildSync } from "esbuild";
import { root } from "../scripts/project.js";

/** Bundles a script with the library's source, for plain Node. Its folder goes when the test file ends. */
export function bundleForNode(entry) {
  // Under node_modules, so that the bundle finds Babylon.
  mkdirSync(join(root, "node_modules/.cache"), { recursive: true });
  const folder = mkdtempSync(join(root, "node_modules/.cache/script-"));
  const script = join(folder, "script.mjs");
  const options = { bundle: true, format: "esm", platform: "node", external: ["@babylonjs/*"] };
  buildSync({ ...options, absWorkingDir: root, entryPoints: [entry], outfile: script });
  afterAll(() => rmSync(folder, { recursive: true }));
  return { folder, script };
}
