import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import ts from "typescript";
import { readProjectJson, root } from "./project.js";

const { name, bin } = readProjectJson("package.json");

/** Writes a tool as one file, with its decoder inside, so that a game installs nothing for it.
 * @param {string} entry @param {string} outfile */
function buildForNode(entry, outfile) {
  const license = readFileSync(join(root, "node_modules/@exodus/bytes/LICENSE"), "utf8");
  buildSync({
    entryPoints: [entry],
    outfile,
    absWorkingDir: root,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // A user's module of types must get the same copy of the library as the tool.
    external: [name, "@babylonjs/*", "vite"],
    footer: { js: `/*! This file includes @exodus/bytes.\n\n${license}*/` },
  });
}

export function buildCommand() {
  buildForNode("packages/cli/src/index.ts", bin["gameplay-cameras"]);
}

/** Writes the plugin, its declarations, and the script that it gives to the dev server's pages. */
export function buildVitePlugin(folder = join(root, "dist/vite/src")) {
  const sources = join(root, "packages/vite/src");
  buildForNode(join(sources, "index.ts"), join(folder, "index.js"));
  const entryPoints = [join(sources, "client.ts")];
  buildSync({ entryPoints, outdir: folder, absWorkingDir: root, bundle: true, format: "esm", target: "es2022" });
  const { outputText } = ts.transpileDeclaration(readFileSync(join(sources, "index.ts"), "utf8"), {});
  writeFileSync(join(folder, "index.d.ts"), outputText);
}
