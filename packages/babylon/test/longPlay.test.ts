import { execFileSync } from "node:child_process";
import { expect, test } from "@jest/globals";
import { root } from "../../../scripts/project.js";
import { bundleForNode } from "../../../test-support/nodeScript.js";

const { script } = bundleForNode("packages/babylon/test/longPlay.fixture.ts");

test("an hour of play with switching, shakes and a recorder ends with the heap where it began", () => {
  // With these, V8 compiles the same code in every run.
  const flags = ["--expose-gc", "--no-concurrent-recompilation", "--no-flush-bytecode"];
  const output = execFileSync(process.execPath, [...flags, script], { cwd: root, encoding: "utf8" });
  const { before, after, errors, recorded } = JSON.parse(output.trim().split("\n").at(-1));
  expect([errors, Math.floor(recorded / 6), after.havok]).toEqual([0, 1, before.havok]);
  // One number kept in each frame would be over 1.7 MB.
  expect(after.heap - before.heap).toBeLessThan(700_000);
}, 300_000);
