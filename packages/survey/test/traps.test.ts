import { expect, test } from "@jest/globals";
import { havok } from "../../../test-support/havokScene.js";
import { presetText } from "../../bench/src/presets.js";
import { armCourse, BARE_ARM } from "../../bench/src/survey/armCourse.js";
import { shareWalked } from "../../bench/src/survey/coverage.js";
import { holeCourse } from "../../bench/src/survey/holeCourse.js";
import { score } from "../../bench/src/survey/score.js";
import { around, levelOf, meshOf, prism, rectangle } from "../../bench/src/survey/shapes.js";
import { town } from "../../bench/src/survey/town.js";
import { survey } from "../src/index.js";

// The seeds are not the benchmark's.
test.each([
  ["dead ends, lintels and pillars under a bare spring arm", armCourse(101, 1), 3],
  ["holes that hide the hero from a fixed shot", holeCourse(102, 2), 4],
])("it finds %s, blames their meshes, and finds nothing else", (_, course, count) => {
  const { findings } = survey(havok, course.level, [course.asset], { recordings: 0 });
  const { traps, missed, falsePlaces } = score(course, findings[0].places);
  expect(traps).toHaveLength(count);
  expect(missed).toEqual([]);
  expect(falsePlaces).toEqual([]);
  expect(traps.filter(({ isBlamed }) => !isBlamed).map(({ trap }) => trap.name)).toEqual([]);
});

test("an open field has no place, for a bare spring arm or the third-person preset", () => {
  const field = levelOf([meshOf("ground", prism(rectangle(around(0, 24), around(0, 24)), -1, 0))], [0, 0, 0]);
  const thirdPerson = { name: "third-person", source: presetText("third-person") };
  const { ground, findings } = survey(havok, field, [BARE_ARM, thirdPerson], { recordings: 0 });
  expect(ground.area).toBeGreaterThan(22 * 22);
  expect(ground.covered).toBeGreaterThanOrEqual(0.95);
  expect(findings.map(({ places }) => places)).toEqual([[], []]);
});

test("the hero passes within 1 m of 95% of a level with rooms and pillars", () => {
  expect(shareWalked(havok, town(25, 25))).toBeGreaterThanOrEqual(0.95);
});

test("the measure of that coverage misses the ground behind a wall", () => {
  const ground = meshOf("ground", prism(rectangle([0, 10], [0, 4]), -1, 0));
  const wall = meshOf("wall", prism(rectangle([5, 5.2], [0, 4]), 0, 4));
  // The hero stops 0.35 m short of the wall, so at most 5.65 m of the 10 are within 1 m of it.
  const share = shareWalked(havok, levelOf([ground, wall], [2, 0, 2]));
  expect(share).toBeGreaterThan(0.45);
  expect(share).toBeLessThan(0.58);
});
