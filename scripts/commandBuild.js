import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { readProjectJson, root } from "./project.js";

/** Writes the command as one file, with its decoder inside, so that a game installs nothing for it. */
export function buildCommand() {
  const { name, bin } = readProjectJson("package.json");
  const license = readFileSync(join(root, "node_modules/@exodus/bytes/LICENSE"), "utf8");
  buildSync({
    entryPoints: ["packages/cli/src/index.ts"],
    outfile: bin["gameplay-cameras"],
    absWorkingDir: root,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // A user's `--types` module must get the same copy of the library as the command.
    external: [name, "@babylonjs/*"],
    footer: { js: `/*! This file includes @exodus/bytes.\n\n${license}*/` },
  });
}
