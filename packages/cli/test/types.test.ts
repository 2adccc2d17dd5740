import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { root } from "../../../scripts/project.js";
import { bundleCommand } from "./command.js";

const { folder, script } = bundleCommand();

function run(args, files = {}) {
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  return { status, stdout, stderr };
}

const rigs = (...names) => Object.fromEntries(names.map((name) => [name, { nodes: [] }]));

test("with the declarations, tsc refuses each wrong name and value, and accepts all else", () => {
  const parameters = {
    aiming: false,
    reach: 4,
    mood: "calm",
    lean: [0, 0, 0],
    ramp: [
      [0, 1],
      [1, 2],
    ],
    hit: { type: "trigger" },
  };
  const assets = {
    "hero.camera.json": { parameters, rigs: rigs("follow", "aim") },
    "bare.camera.jsonc": `// A comment.\n${JSON.stringify({ rigs: rigs("only") })}`,
    "odd.camera.json": { rigs: rigs('a"; export const b = 1; //', "*/ `${c}` \\ \n \u2028", "__proto__") },
  };
  expect(run([script, "types", ...Object.keys(assets)], assets)).toEqual({
    status: 0,
    stdout: "hero.camera.d.json.ts\nbare.camera.d.jsonc.ts\nodd.camera.d.json.ts\n",
    stderr: "",
  });

  copyFileSync(join(root, "packages/cli/test/typed/calls.ts"), join(folder, "calls.ts"));
  const compilerOptions = {
    ...{ module: "esnext", moduleResolution: "bundler", target: "es2022", strict: true, noEmit: true, types: [] },
    allowArbitraryExtensions: true,
    skipLibCheck: true,
    paths: {
      "babylon-gameplay-cameras/core": [join(root, "packages/core/src/index.ts")],
      "@babylonjs/*": [join(root, "node_modules/@babylonjs/*")],
    },
    useDefineForClassFields: false,
  };
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--pretty", "false"];
  const { stdout } = run(tsc, { "tsconfig.json": { compilerOptions, files: ["calls.ts"] } });
  const refused = readFileSync(join(folder, "calls.ts"), "utf8")
    .split("\n")
    .flatMap((line, index) => (line.endsWith("// refused") ? [`calls.ts:${index + 1}`] : []));
  const errors = stdout.split("\n").filter((line) => /^\S/.test(line));
  expect(errors.map((error) => error.replace(/^calls\.ts\((\d+),.*/, "calls.ts:$1"))).toEqual(refused);
});

test("a faulty asset gets no declaration, and one that was written by hand is kept", () => {
  const files = { "bad.json": '{\n  "rigz": {} }', "own.json": { rigs: rigs("a") }, "own.d.json.ts": "// Mine." };
  const { status, stderr } = run([script, "types", "bad.json", "own.json"], files);
  expect(stderr).toContain('bad.json:2:3: error: rigz: Unknown key "rigz".');
  expect(stderr).toContain("own.d.json.ts: This was written by hand");
  expect(status).toBe(2);
  expect(existsSync(join(folder, "bad.d.json.ts"))).toBe(false);
  expect(readFileSync(join(folder, "own.d.json.ts"), "utf8")).toBe("// Mine.");
});
