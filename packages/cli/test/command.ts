import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "@jest/globals";
import { buildCommand } from "../../../scripts/commandBuild.js";
import { root } from "../../../scripts/project.js";

/** Builds the command as it is released, but with the library's source inside. Its folder goes when the test file ends. */
export function bundleCommand() {
  // Under node_modules, so that it finds Babylon.
  mkdirSync(join(root, "node_modules/.cache"), { recursive: true });
  const folder = mkdtempSync(join(root, "node_modules/.cache/command-"));
  buildCommand(join(folder, "bin"), ["@babylonjs/*"]);
  writeFileSync(join(folder, "bin/package.json"), '{ "type": "module" }');
  afterAll(() => rmSync(folder, { recursive: true }));
  return { folder, script: join(folder, "bin/index.js") };
}
