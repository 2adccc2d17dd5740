import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { readProjectJson, root } from "./project.js";

/**
 * The library as one minified script, which defines `GameplayCameras` and uses the page's `BABYLON`.
 * `sources` are the files that went into it.
 */
export async function buildScript(entry = join(root, "packages/babylon/src/index.ts")) {
  const { name, version, license, peerDependencies } = readProjectJson("package.json");
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: root,
    bundle: true,
    minify: true,
    format: "iife",
    globalName: "GameplayCameras",
    target: "es2022",
    // Their line breaks would be kept, and a snippet shows the library as one line.
    supported: { "template-literal": false },
    banner: { js: `/*! ${name} ${version}, ${license} license */` },
    // A bundler makes the script's `var` local.
    footer: { js: "globalThis.GameplayCameras=GameplayCameras;" },
    plugins: [pageBabylon(peerDependencies["@babylonjs/core"])],
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const files = Object.keys(metafile.inputs).filter((path) => !path.startsWith("page:"));
  return { code: toAscii(outputFiles[0].text), sources: files.map((path) => join(root, path)) };
}

/**
 * So that the page's encoding does not matter. esbuild does this everywhere but in regular expressions.
 * @param {string} code
 */
function toAscii(code) {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * Serves Babylon's modules from the global. Only names that its script really has are offered, so any other fails the build.
 * @param {string} versions
 * @returns {import("esbuild").Plugin}
 */
function pageBabylon(versions) {
  return {
    name: "page-babylon",
    setup(bundler) {
      bundler.onResolve({ filter: /^(@babylonjs\/|babylonjs)/ }, ({ path, kind }) =>
        path.startsWith("@babylonjs/core/") && kind === "import-statement"
          ? { path: "BABYLON", namespace: "page" }
          : {
              errors: [{ text: `The page's BABYLON serves only static imports from @babylonjs/core, not "${path}".` }],
            },
      );
      bundler.onLoad({ filter: /./, namespace: "page" }, () => {
        const names = Object.keys(createRequire(import.meta.url)("babylonjs")).filter((name) => name !== "default");
        const lines = [
          `function take(name) {
            const value = globalThis.BABYLON?.[name];
            if (value !== undefined) return value;
            throw new Error("GameplayCameras needs BABYLON." + name + ": load Babylon.js ${versions} first.");
          }`,
          ...names.map((name) => `export const ${name} = /* @__PURE__ */ take("${name}");`),
        ];
        return { contents: lines.join("\n") };
      });
    },
  };
}
