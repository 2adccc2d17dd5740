import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import { noticesOf } from "./notices.js";
import { readProjectJson, root } from "./project.js";

const ENTRY = "packages/editor/src/index.ts";

/**
 * Writes the editor as one module, with its libraries and CSS inside, so that a game installs nothing for it. Babylon
 * and the library stay imports. So does `internals.js`, which is built with the library, to have its short names.
 */
export async function buildEditor() {
  const { name, exports } = readProjectJson("package.json");
  const { outputFiles, metafile } = await build({
    entryPoints: [ENTRY],
    absWorkingDir: root,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".css": "text" },
    external: ["@babylonjs/*"],
    plugins: [
      {
        name: "library",
        setup(bundler) {
          bundler.onResolve({ filter: new RegExp(`^${name}`) }, ({ path }) => ({
            path: exports[path.replace(name, ".")].default.replace("./dist/", "../../"),
            external: true,
          }));
          bundler.onResolve({ filter: /^\.[./]*\/internals\.js$/ }, () => ({ path: "./internals.js", external: true }));
        },
      },
    ],
    metafile: true,
    write: false,
  });
  const entry = exports["./editor"];
  writeFileSync(join(root, entry.default), outputFiles[0].text + noticesOf(Object.keys(metafile.inputs)));
  writeFileSync(
    join(root, entry.types),
    ts.transpileDeclaration(readFileSync(join(root, ENTRY), "utf8"), {}).outputText,
  );
}
