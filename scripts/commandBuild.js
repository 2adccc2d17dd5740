import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import ts from "typescript";
import { noticesOf } from "./notices.js";
import { readProjectJson, root } from "./project.js";
import { WITH_DRACO } from "./withDraco.js";

const { name, bin } = readProjectJson("package.json");

/** A user's module of types must get the same copy of the library as the tool. */
const EXTERNAL = [name, "@babylonjs/*", "vite"];

/** Writes a tool with its libraries inside, so that a game installs nothing for it. Each file ends with their licences.
 * @param {import("esbuild").BuildOptions} options */
function buildForNode(options) {
  const { metafile } = buildSync({
    absWorkingDir: root,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: EXTERNAL,
    ...options,
    metafile: true,
  });
  for (const [file, { inputs }] of Object.entries(metafile.outputs)) {
    appendFileSync(resolve(root, file), noticesOf(Object.keys(inputs)));
  }
}

/** Each command gets a file of its own, so that none loads what only another needs. */
export function buildCommand(outdir = dirname(bin["gameplay-cameras"]), external = EXTERNAL) {
  buildForNode({ ...WITH_DRACO, entryPoints: ["packages/cli/src/index.ts"], outdir, external, splitting: true });
}

/** Writes the plugin, its declarations, and the script that it gives to the dev server's pages. */
export function buildVitePlugin(folder = join(root, "dist/vite/src")) {
  const sources = join(root, "packages/vite/src");
  buildForNode({ entryPoints: [join(sources, "index.ts")], outdir: folder });
  const entryPoints = [join(sources, "client.ts")];
  buildSync({ entryPoints, outdir: folder, absWorkingDir: root, bundle: true, format: "esm", target: "es2022" });
  const { outputText } = ts.transpileDeclaration(readFileSync(join(sources, "index.ts"), "utf8"), {});
  writeFileSync(join(folder, "index.d.ts"), outputText);
}
