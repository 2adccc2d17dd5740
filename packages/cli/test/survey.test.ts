import { execFile } from "node:child_process";
import { existsSync, linkSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { root } from "../../../scripts/project.js";
import { createGlb } from "../../../test-support/glb.js";
import { accessor, asGltf, boxes, compressed, io } from "../../level/test/files.js";
import { bundleCommand } from "./command.js";
import { block, box, floor, spawn, SPRING_ARM, strip } from "./surveyLevels.js";

const { folder, script } = bundleCommand();
const read = (name) => readFileSync(join(folder, name), "utf8");

function write(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === "string" || ArrayBuffer.isView(content);
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
}

function survey(words, files = {}, nodeFlags = []) {
  write(files);
  const args = [...nodeFlags, script, "survey", ...words.split(" ")];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: folder }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function surveyAsJson(words, files = {}) {
  const { status, stdout, stderr } = await survey(`${words} --json --no-report`, files);
  expect([status, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

/** The meshes that are blamed, each with the nearest 10 m along the strip. */
const blamed = (places) =>
  [...new Set(places.map(({ mesh, position }) => `${mesh} at ${10 * Math.round(position[0] / 10)}`))].sort();

const TRAP = "<img src=x onerror=alert(1)>\u001b[2J\nFailed";

write({ "arm.json": SPRING_ARM, "strip.glb": createGlb(strip(block("west", -10))) });

describe("a survey of a strip with one block", () => {
  let first, result;
  beforeAll(async () => {
    first = await survey("strip.glb --asset arm.json --json");
    result = JSON.parse(first.stdout);
  });

  test("prints JSON alone, blames the block, writes a report, and passes with no limit", () => {
    expect([first.status, first.stderr]).toEqual([0, ""]);
    expect(result).toMatchObject({ version: 1, level: "strip.glb", asset: "arm.json", failures: [] });
    expect(result.totals).toMatchObject({ inWall: 0, hidden: expect.any(Number), pops: expect.any(Number) });
    expect(result.totals.crowded).toBeGreaterThan(0);
    expect(blamed(result.places)).toEqual(["west at -10"]);
    expect(first.stdout).not.toMatch(/recording|trouble|passed/);
    expect(read("strip.survey.html")).toContain("west");
  });

  test("gives the same bytes again, without a report too, and shows progress only on a terminal", async () => {
    const asTerminal = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
    const { stdout, stderr } = await survey("strip.glb --asset arm.json --json --no-report", {}, asTerminal);
    expect(stdout).toBe(first.stdout);
    expect(stderr).toMatch(/\r +\d\d% \w/);
    expect(stderr.endsWith("\r\u001b[K")).toBe(true);
  });

  test("fails on each limit that is passed, and not on one that is only reached", async () => {
    const { crowded, hidden, flickers } = result.totals;
    const reached = `--max-in-wall 0 --max-hidden ${hidden} --max-flickers ${flickers} --min-covered 50%`;
    const passed = "--max-crowded 0.001% --max-pops 0 --max-places 0 --min-reach 4.5";
    const { status, stdout, stderr } = await survey(
      `strip.glb --asset arm.json --json --no-report ${reached} ${passed}`,
    );
    const { failures } = JSON.parse(stdout);
    expect(failures.map(({ flag }) => flag)).toEqual(["max-crowded", "max-pops", "max-places", "min-reach"]);
    expect(failures[0]).toMatchObject({ limit: 0.00001, value: crowded });
    expect(stderr).toMatch(/^Failed: The share of crowded frames is [\d.]+%, and --max-crowded is 0\.001%\.\n/);
    expect(status).toBe(1);
  });

  test("compares a second asset on the same routes, and holds only the first to the limits", async () => {
    const above = { rigs: { a: { nodes: [{ type: "BoomArm", length: 5, pitch: 89, maxPitch: 89 }] } } };
    const words = "strip.glb --asset above.json --asset arm.json --max-crowded 0";
    const { totals, compared } = await surveyAsJson(words, { "above.json": above });
    expect([totals.crowded, totals.frames]).toEqual([0, result.totals.frames]);
    expect(compared).toEqual({ asset: "arm.json", totals: result.totals, places: result.places });
  });
});

test("every option reaches the survey", async () => {
  const types = `export const nodes = [{ type: "Own", fields: {}, update() {} }];`;
  const length = "inside('all') && !inside('far') && mood == '7' && on ? reach : 9";
  const asset = {
    parameters: { reach: 1, on: false, mood: "calm", lift: [0, 0, 0] },
    rigs: { a: { nodes: [{ type: "Offset", offset: "lift" }, { type: "BoomArm", length }, { type: "Own" }] } },
  };
  const settings = {
    height: 1.8,
    radius: 0.3,
    step: 0.2,
    slope: 30,
    jump: 0.5,
    drop: 1,
    speed: 7,
    fps: 30,
    seed: 5,
    range: 90,
  };
  const words = [
    "islands.glb --asset own.json --types own.mjs --aspect-ratio 1 --start -10,0,0 --start 10,0,-.5",
    ...Object.entries(settings).map(([name, value]) => `--${name} ${value}`),
    "--parameter reach=3 --parameter on=true --parameter mood=7 --parameter lift=0,1.6,0",
    "--zone all=0,0,0,60,10,60 --zone far=0,99,0,1 --target boss=0,0,9",
  ];
  const islands = createGlb([-10, 0, 10].map((x) => box("island", [x, -0.5, 0], [5, 1, 5])));
  const result = await surveyAsJson(words.join(" "), { "islands.glb": islands, "own.json": asset, "own.mjs": types });
  expect(result.settings).toEqual({ ...settings, aspectRatio: 1 });
  expect(result.ground.starts.map(([x]) => Math.round(x))).toEqual([-10, 10]);
  // Two islands of the three, each about 25 m².
  expect(Math.round(result.ground.area / 25)).toBe(2);
  expect(result.totals.reach).toBeCloseTo(3, 1);
  expect(result.places).toEqual([]);
});

describe("a level as people export it", () => {
  test("a meshopt .gltf in another folder, with a side file, a mirrored node and markup", async () => {
    const mirrored = { name: "parent", scale: [-1, 1, 1], children: [block("mirrored", -10)] };
    const marked = block("marked", -10, { extras: { gameplayCamera: { arm: "fade" } } });
    const document = compressed(await boxes(strip(mirrored, marked)), "meshopt");
    const { bytes, files } = await asGltf(document, (json) => (json.buffers[0].uri = "data/my%20level.bin"));
    const written = { "art/level.gltf": bytes, "art/data/my level.bin": files["level.bin"] };
    const { places } = await surveyAsJson("art/level.gltf --asset arm.json", written);
    expect(blamed(places)).toEqual(["mirrored at 10"]);
  });

  test("Draco and instances, with a name that stays text on the terminal and in the report", async () => {
    const document = compressed(await boxes(strip(block(TRAP, 0))), "Draco");
    // The node's scale doubles these.
    const places = accessor(document, "VEC3", new Float32Array([-5, 0, 0, 5, 0, 0]));
    const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    const node = document.getRoot().listNodes().at(-1);
    node.setExtension("EXT_mesh_gpu_instancing", instances.setAttribute("TRANSLATION", places));
    const words = "packed.glb --asset arm.json -o out/report.html --playground https://example.invalid/play/";
    const { status, stdout } = await survey(words, { "packed.glb": await io.writeBinary(document) });
    const listed = [...stdout.matchAll(/^ +\d\. .* at ([-\d.]+),.*, by "(.*)"$/gm)];
    const name = "<img src=x onerror=alert(1)>\\u001b[2J\\u000aFailed";
    expect(blamed(listed.map(([, x, mesh]) => ({ mesh, position: [x] })))).toEqual([`${name} at -10`, `${name} at 10`]);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|^Failed/mu);
    expect(read("out/report.html")).not.toContain("<img src=x");
    expect(status).toBe(0);
  });
});

describe("with the stored baseline of version 1, which has a block at -10", () => {
  const baseline = () => ({ "v1.json": readFileSync(join(root, "fixtures/v1/survey-baseline.json")) });

  test("another seed passes, though the block has moved a little", async () => {
    const files = { ...baseline(), "moved.glb": createGlb(strip(block("renamed", -10.3))) };
    const { places } = await surveyAsJson("moved.glb --asset arm.json --seed 2 --baseline v1.json", files);
    expect(new Set(places.map(({ isNew }) => isNew))).toEqual(new Set([false]));
  });

  test("a wall that shuts off a third of the ground fails, though no place is new", async () => {
    const files = {
      ...baseline(),
      "shut.glb": createGlb(strip(box("gate", [5, 0.6, 0], [0.2, 1.2, 40]), block("west", -10))),
    };
    const { status, stderr } = await survey(
      "shut.glb --asset arm.json --baseline v1.json --start 0,0,0 --no-report",
      files,
    );
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^Failed: Only \d+ of the baseline's \d+ square metres[^\n]*\n$/),
    ]);
  });

  test("a second block fails, and only it is listed", async () => {
    const files = { ...baseline(), "two.glb": createGlb(strip(block("west", -10), block("east", 10))) };
    const { status, stdout, stderr } = await survey("two.glb --asset arm.json --baseline v1.json --no-report", files);
    expect(stdout).toMatch(/The new places of arm\.json:\n.*"east"/);
    expect(stdout).not.toContain("west");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^Failed: \d new places?, not in the baseline\.\n$/)]);
  });
});

describe("exit code 2, and a message that names the cause, for", () => {
  beforeAll(async () => {
    const { bytes, files } = await asGltf(await boxes(strip()));
    const triangles = await asGltf(
      await boxes(strip()),
      (json) => (json.accessors.find(({ type }) => type === "SCALAR").count = 9e6),
    );
    write({
      "picture.glb": "GIF89a",
      "buried.glb": createGlb([floor(20, 20), spawn(5, 0), block("pillar", 5)]),
      "wall.glb": createGlb([box("wall", [0, 2, 0], [8, 4, 0.05])]),
      "centimetres.glb": createGlb([{ scale: [100, 100, 100], children: [floor(20, 20), block("pillar", 5)] }]),
      "vast.glb": createGlb([floor(5000, 5000), spawn(0, 0), box("crate", [5, 0.5, 5], [1, 1, 1])]),
      "triangles.gltf": triangles.bytes,
      "huge.glb": "",
      "lost/level.gltf": bytes,
      "heavy/level.gltf": bytes,
      "heavy/level.bin": "",
      "whole/level.gltf": bytes,
      "whole/level.bin": files["level.bin"],
      "typo.json": '{ "rigs": { "a": { "nodes": [{ "type": "Mine" }] } } }',
      "later.json": { format: "gameplay-cameras-survey", version: 2 },
    });
    // They are sparse, and too large for Node to read at all.
    for (const name of ["huge.glb", "heavy/level.bin"]) truncateSync(join(folder, name), 3e9);
    linkSync(join(folder, "arm.json"), join(folder, "link.json"));
  });

  test.each([
    ["a file that is no glTF", "picture.glb", /picture\.glb: It is not a glTF file/],
    ["no ground", "wall.glb", /ground/],
    ["centimetres", "centimetres.glb", /centimetres/],
    ["a start in a wall", "strip.glb --start -10,0,0", /inside.*"west"/],
    ["a spawn node in a wall", "buried.glb", /inside.*"pillar"/],
    ["a misspelt flag", "strip.glb --max-inwall 0", /'--max-inwall'. See --help.\n$/],
    ["too large an area", "vast.glb", /5000 by 5000 m.*up to [\d,]+ square metres/],
    ["too many triangles", "triangles.gltf", /3,000,000 triangles.*limit is 2,000,000/],
    ["too large a file", "huge.glb", /huge\.glb: It is 3000 MB, and the limit is 200 MB/],
    ["too large a side file", "heavy/level.gltf", /It is 3001 MB, and the limit is 200 MB/],
    ["a missing side file", "lost/level.gltf", /side file "level\.bin" is missing/],
    ["a faulty asset", "strip.glb --asset typo.json", /typo\.json:1:\d+: error: .*"Mine".*\n.*--types/],
    ["a report over a side file", "whole/level.gltf -o whole/level.bin", /overwrite whole.level\.bin/],
    ["a report over a link to the asset", "strip.glb -o link.json", /overwrite arm\.json/],
    ["a share that is a bare percentage", "strip.glb --max-crowded 3", /--max-crowded must be a share from 0 to 1/],
    ["a start of two numbers", "strip.glb --start 1,2", /--start must be three numbers, X,Y,Z, not "1,2"/],
    ["an unknown parameter", "strip.glb --parameter aiming=true", /"aiming"/],
    ["an asset as a baseline", "strip.glb --baseline arm.json", /arm\.json: It is not a baseline/],
    ["a later baseline", "strip.glb --baseline later.json", /version 2, and this release reads version 1/],
  ])("%s", async (_, words, cause) => {
    const { status, stdout, stderr } = await survey(`-o refused.html --asset arm.json ${words}`);
    expect(stderr).toMatch(cause);
    expect(stderr).toMatch(/^gameplay-cameras: /);
    expect([status, stdout, existsSync(join(folder, "refused.html"))]).toEqual([2, "", false]);
  });
});
