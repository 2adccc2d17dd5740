import { expect, test } from "@jest/globals";
import { build } from "esbuild";
import { root } from "../../../scripts/project.js";

async function bundle(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: root, loader: "ts" },
    absWorkingDir: root,
    tsconfig: "tsconfig.json",
    external: ["@babylonjs/*"],
    bundle: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  return { text: outputFiles[0].text, files: Object.keys(metafile.inputs) };
}

test("the debugger is only in a bundle that imports it, and brings no dependency", async () => {
  const library = await bundle('export * from "babylon-gameplay-cameras";');
  const debug = await bundle('export * from "babylon-gameplay-cameras/debug";');

  expect(library.files.filter((file) => file.startsWith("packages/debug/"))).toEqual([]);
  expect(library.text).not.toContain("camera-debugger");
  expect(debug.text).toContain("camera-debugger");
  expect(debug.files.filter((file) => file.includes("node_modules") && !library.files.includes(file))).toEqual([]);
});

test("the entry exports one function, and loads where there is no page", async () => {
  expect(Object.keys(await import("babylon-gameplay-cameras/debug"))).toEqual(["showDebugger"]);
});

test("the debugger brings a lean game none of what it left out", async () => {
  const { text } = await bundle(`export { createCameraSystem } from "babylon-gameplay-cameras/lean";
    export { showDebugger } from "babylon-gameplay-cameras/debug";`);
  // esbuild heads the code of each file that it keeps with its path.
  const kept = [...text.matchAll(/^\/\/ (packages\/.*)$/gm)].map(([, path]) => path);

  expect(kept).toContain("packages/debug/src/debugger.ts");
  expect(kept.filter((path) => /\/(full|nodes|recording|fading|input)\//.test(path))).toEqual([]);
});

test.each(["", "/lean", "/debug"])("babylon-gameplay-cameras%s imports none of Babylon's XR code", async (entry) => {
  const { text } = await bundle(`export * from "babylon-gameplay-cameras${entry}";`);
  const imported = [...text.matchAll(/^(?:import|\}).*"@babylonjs\/core(.*)";$/gm)].map(([, path]) => path);

  expect(imported).toContain("/Maths/math.vector.js");
  expect(imported.filter((path) => /^(\/XR\/.*|\/index\.js|)$/.test(path))).toEqual([]);
});
