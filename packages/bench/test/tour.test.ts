import { execFileSync } from "node:child_process";
import { beforeAll, expect, test } from "@jest/globals";
import { root } from "../../../scripts/project.js";
import { bundleForNode } from "../../../test-support/nodeScript.js";

const SEEDS = ["1", "2", "3"];
const BARE = "A bare spring arm";
const BENDING = ["third-person", "third-person, 30 fps", "third-person, 144 fps", "lock-on"];
const PRESETS = [...BENDING, "shooter"];

// Plain Node runs it several times as fast as Jest's sandbox does.
const { script } = bundleForNode("packages/bench/src/tour/index.ts");
let scores;

beforeAll(() => {
  const options = [...SEEDS, "--json", ...[BARE, ...PRESETS].flatMap((name) => ["--row", name])];
  scores = JSON.parse(execFileSync(process.execPath, [script, ...options], { cwd: root, encoding: "utf8" }));
}, 300_000);

test("the levels are hard for a bare spring arm", () => {
  expect(scores[BARE].minutes).toBeGreaterThan(7);
  expect(scores[BARE].crowded).toBeGreaterThan(10);
  expect(scores[BARE].pops).toBeGreaterThan(15);
});

test.each([BARE, ...PRESETS])("%s is never in a wall", (name) => {
  expect(scores[name].incidents.filter(({ fault }) => fault === "inWall")).toEqual([]);
});

test.each(PRESETS)("%s gives way to the player, and comes to rest", (name) => {
  expect(scores[name].resisted).toBeLessThan(0.5);
  expect(scores[name].restTravel).toBeLessThan(0.0001);
  expect(scores[name].restTurn).toBeLessThan(0.001);
});

test.each(BENDING)("%s keeps its distance and its subject, without fidgeting", (name) => {
  const [score, bare] = [scores[name], scores[BARE]];
  expect(score.crowded).toBeLessThan(bare.crowded / 4);
  expect(score.hidden).toBeLessThan(0.2);
  expect(score.reach).toBeGreaterThan(bare.reach * 1.3);
  expect(score.turning).toBeLessThan(bare.turning * 1.9);
});

test.each([
  ["third-person", 5],
  ["third-person, 144 fps", 5],
  ["third-person, 30 fps", 5],
  ["lock-on", 5],
  ["shooter", 4],
])("%s pops at least %d times less often than the bare arm", (name, gain) => {
  expect(scores[name].pops).toBeLessThan(scores[BARE].pops / gain);
});

test.each(["third-person, 30 fps", "third-person, 144 fps"])("%s moves as it does at 60", (name) => {
  for (const measure of ["reach", "turning"]) {
    expect(Math.abs(scores[name][measure] / scores["third-person"][measure] - 1)).toBeLessThan(0.05);
  }
});

test("the shooter points exactly where the player asked, and does not buy its calm with a short arm", () => {
  const [score, bare] = [scores.shooter, scores[BARE]];
  expect(score.aimError).toBeLessThan(1e-6);
  expect(score.crowded).toBeLessThan(bare.crowded);
  expect(score.hidden).toBeLessThan(1);
  // Its arm is 3 m, and the bare one's 4.
  expect(score.reach).toBeGreaterThan(bare.reach * 0.9);
});
