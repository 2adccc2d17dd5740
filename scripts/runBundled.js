import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "./project.js";

/**
 * Bundles a program with the library's source, and runs it with this command's arguments.
 * @param {string} name
 * @param {string} entry
 */
export function runBundled(name, entry) {
  const outfile = join(root, `node_modules/.cache/${name}.mjs`);
  buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    external: ["@babylonjs/*", "camera-controls", "esbuild", "three"],
    bundle: true,
    format: "esm",
    platform: "node",
    outfile,
  });
  const { status } = spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { cwd: root, stdio: "inherit" });
  process.exitCode = status ?? 1;
}
