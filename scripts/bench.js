// Bundles the benchmark with the library's source and runs it: `npm run bench -- PART…`.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "./project.js";

const outfile = join(root, "node_modules/.cache/bench.mjs");
buildSync({
  absWorkingDir: root,
  entryPoints: ["packages/bench/src/index.ts"],
  external: ["@babylonjs/*", "camera-controls", "esbuild", "three"],
  bundle: true,
  format: "esm",
  platform: "node",
  outfile,
});
const { status } = spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { cwd: root, stdio: "inherit" });
process.exitCode = status ?? 1;
