import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { transformSync } from "esbuild";
import { root } from "../scripts/project.js";

// Plain Node cannot import TypeScript.
const { code } = transformSync(readFileSync(join(root, "test-support/glb.ts"), "utf8"), { loader: "ts" });
const { createGlb } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** A floor of 10 by 10 m with a pillar, compressed with Draco. */
async function yard() {
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
  const floor = { name: "floor", translation: [0, -0.5, 0], scale: [10, 1, 10] };
  const document = await io.readBinary(
    createGlb([floor, { name: "pillar", translation: [2, 3, 2], scale: [2, 6, 2] }]),
  );
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(document);
}

/** Tests of `survey` in a project that has the package, Babylon and Havok, and nothing else. */
export function testSurveyCommand({ project, installed, attempt }) {
  const command = (...args) => attempt(project, process.execPath, join(installed, "dist/cli/src/index.js"), ...args);
  const preset = join(installed, "presets/third-person.json");

  function without(name, work) {
    const folder = join(project, "node_modules", name);
    renameSync(folder, `${folder}-away`);
    try {
      work();
    } finally {
      renameSync(`${folder}-away`, folder);
    }
  }

  test("the installed command surveys a Draco level with Babylon and Havok alone, and writes its report", async () => {
    writeFileSync(join(project, "yard.glb"), await yard());
    const { status, stdout, stderr } = command("survey", "yard.glb", "--asset", "spring.json", "--json");
    assert.deepEqual([status, stderr], [0, ""]);
    const { ground, totals, places } = JSON.parse(stdout);
    assert.ok(Math.abs(ground.area - 96) < 20, `The yard had ${ground.area} m².`);
    assert.equal(totals.inWall, 0);
    assert.equal(places[0].mesh, "pillar");
    assert.match(readFileSync(join(project, "yard.survey.html"), "utf8"), /pillar/);
  });

  test("without Havok, survey says how to install it, and check still works", () => {
    without("@babylonjs/havok", () => {
      const { status, stderr } = command("survey", "yard.glb", "--asset", preset);
      assert.match(stderr, /needs @babylonjs\/havok, which is not installed.*\n {2}npm install @babylonjs\/havok\n$/);
      assert.equal(status, 2);
      assert.equal(command("check", preset).status, 0);
    });
  });

  test("without Babylon, survey says how to install it, and --help still works", () => {
    without("@babylonjs/core", () => {
      const { status, stderr } = command("survey", "yard.glb", "--asset", preset);
      assert.match(stderr, /needs @babylonjs\/core, which is not installed.*\n {2}npm install @babylonjs\/core\n$/);
      assert.equal(status, 2);
      assert.equal(command("--help").status, 0);
    });
  });

  test("the survey's libraries are in the command alone, with their licences", () => {
    const dist = join(installed, "dist");
    const scripts = readdirSync(dist, { recursive: true }).filter((path) => path.endsWith(".js"));
    for (const library of ["@gltf-transform/core", "draco3dgltf", "meshoptimizer", "navcat", "mathcat"]) {
      const notice = `This file includes ${library}.`;
      const holders = scripts.filter((path) => readFileSync(join(dist, path), "utf8").includes(notice));
      assert.deepEqual([...new Set(holders.map((path) => path.split(/[/\\]/)[0]))], ["cli"], library);
    }
    assert.deepEqual(
      readdirSync(dist).filter((folder) => /survey|level/.test(folder)),
      [],
    );
  });
}
