import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync, type BuildResult } from "esbuild";
import { printTable } from "./report.js";

type Bundle = BuildResult<{ write: false; metafile: true }>;

/** Each source file counts for the first part that matches it. */
const PARTS: readonly [string, RegExp][] = [
  ["Nodes and directors", /core\/src\/(nodes|directors)\//],
  ["Loading and checking assets", /core\/src\/(json|expressions|asset)\//],
  ["Recording and inspect", /core\/src\/(recording|tooling)\//],
  ["Walls and obstacles", /\/(collision|havok|obstacles)\//],
  ["Fading and post-processing", /\/features\/(fading|postProcess)\//],
  ["Contexts, layers, rigs and maths", /core\/src\//],
  ["Input, targets and the camera", /./],
];

const GAME = `
  export { Engine } from "@babylonjs/core/Engines/engine.js";
  export { Scene } from "@babylonjs/core/scene.js";
  export { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
  export { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
  export { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
  export { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
  export { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
  export { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";`;
const PBR = `export { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";`;
const SYSTEM = `export { CameraSystem } from "babylon-gameplay-cameras";`;
const LEAN = `
  export { createCameraSystem, offsetNode, lagNode, boomArmNode, occlusionNode, lensNode, priorityQueueDirector,
    havokFeature, inputFeature } from "babylon-gameplay-cameras/lean";`;
const EVALUATOR = `export { CameraSystemEvaluator } from "babylon-gameplay-cameras/core";`;

/** The most that each may add to the small game, in gzipped bytes. */
const BOUNDS = [
  ["CameraSystem", SYSTEM, 115_000],
  ["The lean entry", LEAN, 62_000],
] as const;

/** Without the paths of `tsconfig.json`, the package's name leads to `dist/`, as it does in a game. */
const BUILT: BuildOptions = { tsconfigRaw: {} };

const kB = (bytes: number): string => (bytes / 1000).toFixed(1);
const gzipped = (contents: Uint8Array): number => gzipSync(contents, { level: 9 }).length;

function bundle(contents: string, options: BuildOptions): Bundle {
  return buildSync({
    ...options,
    stdin: { contents, resolveDir: "." },
    outdir: "bundle",
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
  });
}

/** The gzipped size of the entry and all that it imports at once. Shaders and the like are fetched later. */
function firstDownload(contents: string, from: BuildOptions): number {
  const { metafile, outputFiles } = bundle(contents, { ...from, splitting: true });
  const paths = new Set(["bundle/stdin.js"]);
  for (const path of paths) {
    for (const used of metafile.outputs[path].imports) if (used.kind === "import-statement") paths.add(used.path);
  }
  const files = outputFiles.filter(({ path }) => paths.has(`bundle/${basename(path)}`));
  return files.reduce((total, file) => total + gzipped(file.contents), 0);
}

function sizesOfParts({ metafile }: Bundle): string[] {
  const sizes = PARTS.map(() => 0);
  for (const [path, { bytesInOutput }] of Object.entries(metafile.outputs["bundle/stdin.js"].inputs)) {
    sizes[PARTS.findIndex(([, pattern]) => pattern.test(path))] += bytesInOutput;
  }
  return sizes.map(kB);
}

export function measureSize(): void {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
  const [system, lean, evaluator] = [SYSTEM, LEAN, EVALUATOR].map((entry) =>
    bundle(entry, { ...BUILT, external: ["@babylonjs/*"] }),
  );
  const sizesOf = ({ outputFiles: [{ contents }] }: Bundle): string[] => [kB(contents.length), kB(gzipped(contents))];
  printTable("Without Babylon, in kB", [
    ["Import", "minified", "and gzipped"],
    ["CameraSystem", ...sizesOf(system)],
    ["Lean", ...sizesOf(lean)],
    ["CameraSystemEvaluator", ...sizesOf(evaluator)],
  ]);
  const columns = [system, lean].map(sizesOfParts);
  printTable("What they are made of, minified, in kB", [
    ["", "CameraSystem", "Lean"],
    ...PARTS.map(([name], at) => [name, ...columns.map((sizes) => sizes[at])]),
  ]);

  const downloadsOf = (game: string): string[] =>
    [game, game + SYSTEM, game + LEAN].map((entry) => kB(firstDownload(entry, BUILT)));
  printTable("A small game's first download, gzipped, in kB", [
    ["Its materials", "alone", "with CameraSystem", "with lean"],
    ["Standard", ...downloadsOf(GAME)],
    ["Standard and PBR", ...downloadsOf(GAME + PBR)],
  ]);
  for (const [name, imports, most] of BOUNDS) {
    const added = firstDownload(GAME + imports, BUILT) - firstDownload(GAME, BUILT);
    if (added > most) throw new RangeError(`${name} adds ${kB(added)} kB to the game, and may add ${kB(most)}.`);
  }
}
