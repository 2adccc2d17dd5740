import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { readProjectJson, root } from "../../../scripts/project.js";
import { defineNode, parseCameraAsset } from "../../core/src/index.js";
import { arm, exampleText, move, rigOf, stage } from "../../core/test/stage.js";
import { bundleCommand } from "./command.js";

const { folder, script } = bundleCommand();

function run(args, files = {}, input?) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const options = { cwd: folder, encoding: "utf8", input };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--max-old-space-size=256", script, ...args],
    options,
  );
  return { status, stdout, stderr };
}

const typo = '{\n  "rigs": { "a": { "nodes": [\n    { "type": "BoomArm", "lenght": 3 }\n  ] } }\n}';
const unreached = '{ "rigs": {\n  "a": { "nodes": [] },\n  "b": { "nodes": [] } } }';

test.each(["--version", "-v", "version", "replay --version"])("%s prints the version", (words) => {
  expect(run(words.split(" "))).toEqual({
    status: 0,
    stdout: `${readProjectJson("package.json").version}\n`,
    stderr: "",
  });
});

describe("check", () => {
  test("finds nothing to say of the presets and examples", () => {
    const files = ["presets", "examples"].flatMap((part) =>
      readdirSync(join(root, part)).map((name) => join(root, part, name)),
    );
    expect(run(["check", "--strict", ...files])).toEqual({
      status: 0,
      stdout: `${files.length} files, 0 errors, 0 warnings\n`,
      stderr: "",
    });
  });

  test("gives file, line and column, for every file", () => {
    expect(run(["check", "typo.json", "-"], { "typo.json": typo }, unreached)).toMatchObject({
      status: 1,
      stdout:
        'typo.json:3:26: error: rigs.a.nodes[0].lenght: Unknown key "lenght". Did you mean "length"?\n' +
        '-:3:3: warning: rigs.b: Rig "b" is never reached, unless the game adds it with addRig.\n' +
        "2 files, 1 error, 1 warning\n",
    });
  });

  test("passes with warnings unless it is strict, and prints JSON", () => {
    const { status, stdout } = run(["check", "--json", "b.json"], { "b.json": unreached });
    const issue = {
      file: "b.json",
      line: 3,
      column: 3,
      severity: "warning",
      path: "rigs.b",
      message: expect.any(String),
    };
    expect([status, JSON.parse(stdout)]).toEqual([0, { files: 1, errors: 0, warnings: 1, issues: [issue] }]);
    expect(run(["check", "--strict", "b.json"]).status).toBe(1);
  });

  test("reads UTF-16 as Windows saves it, in both byte orders, and UTF-8 with a mark", () => {
    const text = typo.replace('"a"', '"追跡"').replaceAll("\n", "\r\n");
    const marked = Buffer.from(`\ufeff${text}`, "utf16le");
    const files = { le: marked, be: Buffer.from(marked).swap16(), utf8: `\ufeff${text}` };
    const { issues } = JSON.parse(run(["check", "--json", ...Object.keys(files)], files).stdout);
    expect(issues.map(({ line, column, path }) => [line, column, path])).toEqual(
      new Array(3).fill([3, 26, "rigs.追跡.nodes[0].lenght"]),
    );
  });

  test("says why it cannot read a file, and goes on to the rest", () => {
    const files = {
      huge: Buffer.alloc(11e6, " "),
      ok: exampleText,
    };
    const { status, stdout } = run(["check", "missing", ".", ...Object.keys(files)], files);
    expect(status).toBe(2);
    expect(stdout).toMatch(/no such file.*a folder.*limit of 5 MB.*4 files, 3 errors/s);
  });

  const filled = (part, bytes) => part.repeat(bytes / part.length);
  const inRig = (nodes) => `{"rigs":{"a":{"nodes":[${nodes}]}}}`;
  test.each([
    ["over 5 MB", () => inRig(filled(" ", 5.3e6)), /limit of 5 MB/],
    ["a million levels", () => filled("[", 1e6), /limit of 64 levels/],
    ["200,000 nodes", () => inRig(filled('{"type":"Lag"},', 3e6)), /limit of 20,000 nodes/],
    ["5 MB of zeros", () => inRig(filled("0,", 5.2e6)), /limit of 20,000 nodes/],
    ["5 MB of empty objects", () => inRig(filled("{},", 5.2e6)), /limit of 250,000 objects/],
    ["5 MB of empty lists", () => inRig(filled("[],", 5.2e6)), /limit of 20,000 nodes/],
    ["a 5 MB expression", () => inRig(`{"type":"Lens","fov":"${filled("1+", 5e6)}1"}`), /limit of 2000 parts/],
    ["a flood of faults", () => `{"rigs":{"a":{"nodes":[],"tags":[${filled("0,", 5.2e6)}]}}}`, /after 1000 faults/],
  ])("refuses %s by name, in a 256 MB heap", (_, content, message) => {
    expect(run(["check", "big"], { big: content() })).toEqual({
      status: 1,
      stdout: expect.stringMatching(message),
      stderr: "",
    });
  });

  test("keeps control characters in a name out of the terminal", () => {
    const { stdout } = run(["check", "-"], {}, unreached.replace('"b"', '"\\u001b[2J\\n"'));
    expect(stdout).not.toContain("\u001b");
    expect(stdout.split("\n")).toHaveLength(3);
  });

  test("knows the user's own types from a module", () => {
    const files = {
      "own.json": JSON.stringify(rigOf({ type: "Own" })),
      "types.mjs": 'export const nodes = [{ type: "Own", fields: {}, update() {} }];',
    };
    expect([
      run(["check", "own.json"], files).status,
      run(["check", "own.json", "--types", "types.mjs"]).status,
    ]).toEqual([1, 0]);
  });

  test.each(["check", "types"])("%s points from an unknown type to --types", (command) => {
    const files = { "own.json": JSON.stringify(rigOf({ type: "Own" })), "typo.json": typo };
    expect(run([command, "own.json"], files).stderr).toContain("give --types a module");
    expect(run([command, "typo.json"]).stderr).not.toContain("--types");
  });

  test("says how to compile types that Node cannot import", () => {
    // No Node imports .tsx, though later ones import .ts.
    const { status, stderr } = run(["check", "own.json", "--types", "own.tsx"], { "own.tsx": "" });
    expect(status).toBe(2);
    expect(stderr).toMatch(/cannot import TypeScript.*\n {2}npx tsc .* own\.tsx\n {2}--types out\/own\.js\n$/);
  });
});

describe("replay", () => {
  const { system, hero, step } = stage(rigOf(arm()));
  const recorder = system.record();
  for (const x of [1, 2]) step(0.5, void (hero.position.x = x));
  const recording = recorder.save();

  const csv = "frame,time,x,y,z,qx,qy,qz,qw,fov\n0,0.5,1,0,-4,0,0,0,1,60\n1,1,2,0,-4,0,0,0,1,60\n";

  test("writes CSV, or JSON to a file", () => {
    expect(run(["replay", "play"], { play: recording })).toEqual({ status: 0, stdout: csv, stderr: "" });
    expect(run(["replay", "play", "-o", "poses.json"]).stdout).toBe("");
    expect(JSON.parse(readFileSync(join(folder, "poses.json"), "utf8"))[1]).toEqual({
      frame: 1,
      time: 1,
      position: [2, 0, -4],
      rotation: [0, 0, 0, 1],
      fov: 60,
    });
  });

  test('takes "-" for standard input and output, and a format in any case', () => {
    const utf16 = Buffer.from(`\ufeff${recording}`, "utf16le");
    expect(run(["replay", "-", "-o", "-"], {}, utf16)).toEqual({ status: 0, stdout: csv, stderr: "" });
    expect(existsSync(join(folder, "-"))).toBe(false);
    run(["replay", "-", "-o", "P.JSON"], {}, recording);
    const json = readFileSync(join(folder, "P.JSON"), "utf8");
    expect(JSON.parse(json)).toHaveLength(2);
    expect(run(["replay", "-", "--format", "JSON"], {}, recording).stdout).toBe(json);
  });

  test("reads a recording as large as a string can be", () => {
    expect(run(["replay", "large"], { large: recording.padEnd(65 * 2 ** 20) }).stdout).toBe(csv);
    truncateSync(join(folder, "large"), 2 ** 29);
    expect(run(["replay", "large"])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/large: .* about 512 MB/),
    });
  });

  test("verifies a recording of the first format", () => {
    expect(run(["replay", "--verify", join(root, "fixtures/v1/recording.json")]).status).toBe(0);
  });

  test("says once where a replay diverges, and does not verify it even if the poses agree", () => {
    const nodes = [defineNode({ type: "Own", fields: {}, update() {} })];
    const game = stage(parseCameraAsset(rigOf({ type: "Own" }), { nodes }));
    const recorder = game.system.record();
    for (let count = 0; count < 4; count++) game.step(1);
    const files = {
      own: recorder.save(),
      "later.mjs": `export const nodes = [{ type: "Own", fields: {}, update({ position }, _, frame) {
        if (frame.time > 2.5) frame.cast(position, position.clone().addInPlaceFromFloats(0, 1, 0), 0.1);
      } }];`,
    };
    for (const [flags, expected] of [
      [[], 0],
      [["--verify"], 1],
    ]) {
      const { status, stdout, stderr } = run(["replay", "own", "--types", "later.mjs", "--json", ...flags], files);
      expect([status, JSON.parse(stdout).length]).toEqual([expected, 4]);
      expect(stderr.match(/.*diverged at frame \d+/g)).toEqual(["own: the replay diverged at frame 2"]);
    }
  });

  test("verifies the poses, and names the first frame that differs", () => {
    const game = stage({ parameters: { x: 0 }, ...rigOf(move("x")) });
    const recorder = game.system.record();
    for (const x of [0, 2]) game.step(0.5, { x });
    const play = recorder.save();
    // An eighth more leaves the first pose alone, and moves the second by 0.25 m.
    const files = { play, moved: play.replace('[\\"x\\"', '[\\"x * 1.125\\"') };
    expect(run(["replay", "--verify", "play"], files)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("all 2 poses"),
    });
    expect(run(["replay", "--verify", "moved"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/1 of 2 .* frame 1, by up to 0.250/),
    });
    expect(run(["replay", "--verify", "--tolerance", "0.3", "moved"]).status).toBe(0);
  });

  test("lists an asset's faults as readable text", () => {
    const { status, stderr } = run(["replay", "own"], {
      own: recording.replace("length", "lenght").replace("pitch", "ptich"),
    });
    expect(status).toBe(2);
    expect(stderr).toMatch(/Did you mean "length"\?\n {2}rigs.*Did you mean "pitch"/);
    expect(stderr).not.toContain("--types");
  });

  test("lists unknown types one to a line, and suggests --types", () => {
    const nodes = ["Wobble", "Sway"].map((type) => defineNode({ type, fields: {}, update() {} }));
    const game = stage(parseCameraAsset(rigOf({ type: "Wobble" }, { type: "Sway" }), { nodes }));
    const { status, stderr } = run(["replay", "own"], { own: game.system.record().save() });
    expect([status, ...stderr.trimEnd().split("\n")]).toEqual([
      2,
      "gameplay-cameras: own: The recording cannot be played at assets[0]:",
      expect.stringContaining('Unknown node type "Wobble"'),
      expect.stringContaining('Unknown node type "Sway"'),
      expect.stringContaining("give --types a module"),
    ]);
  });

  test.each([
    [["replay", "asset"], /asset: This is not a camera recording/],
    [["replay", "asset", "-o", "./asset"], /would overwrite/],
    [["replay", "asset", "--format", "xml"], /"csv" or "json"/],
    [["check", "--jsno"], /Unknown option '--jsno'/],
    [["chekc"], /no command "chekc"/],
  ])("refuses %j", (args, message) => {
    expect(run(args, { asset: exampleText })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});
