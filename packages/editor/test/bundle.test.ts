import { expect, test } from "@jest/globals";
import { build } from "esbuild";
import { root } from "../../../scripts/project.js";

test("no other entry holds any of the editor or its libraries", async () => {
  const { metafile } = await build({
    entryPoints: ["babylon/src/index.ts", "babylon/src/lean/index.ts", "debug/src/index.ts"].map(
      (path) => `packages/${path}`,
    ),
    absWorkingDir: root,
    external: ["@babylonjs/*"],
    bundle: true,
    format: "esm",
    outdir: "unwritten",
    metafile: true,
    write: false,
  });
  const files = Object.keys(metafile.inputs);

  expect(files).toContain("packages/debug/src/debugger.ts");
  expect(files.filter((file) => /packages\/editor|node_modules/.test(file))).toEqual([]);
});
