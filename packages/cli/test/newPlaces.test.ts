import { expect, test } from "@jest/globals";
import { findNewPlaces } from "../src/survey/newPlaces.js";

const NONE = { inWall: 0, crowded: 0, hidden: 0, offScreen: 0, pop: 0, flicker: 0 };

/** A line of cells along x, with so many seconds of one fault. */
function place(from, to, seconds, { fault = "crowded", y = 0, fps = 60 } = {}) {
  const cells = Array.from({ length: 2 * (to - from) + 1 }, (_, at) => [from + at / 2, y, 0]);
  return { severity: seconds, frames: { ...NONE, [fault]: seconds * fps }, cells, fps };
}

const corridor = place(-40, 0, 30);

test.each([
  ["the same place", corridor, false],
  ["a part of it", place(-5, 0, 10), false],
  ["one that reaches 3 m past it", place(0, 3, 10), false],
  ["twice as much of it", place(-40, 0, 60), false],
  ["four times as much of it", place(-40, 0, 120), true],
  ["one that lies apart", place(4, 6, 3), true],
  ["one that holds it, and goes on for 10 m", place(-40, 10, 35), true],
  ["another fault within it", place(-22, -20, 3, { fault: "hidden" }), true],
  ["one on the floor above", place(-22, -20, 3, { y: 3 }), true],
])("against a crowded corridor, it tells whether %s is new", (_, now, isNew) => {
  expect(findNewPlaces([now], 60, { known: [corridor], tolerance: 2 }).newPlaces.has(now)).toBe(isNew);
});

test("a slight place is counted, and is new only under a lower tolerance", () => {
  const slight = place(10, 12, 1);
  const against = (tolerance) => findNewPlaces([corridor, slight], 60, { known: [corridor], tolerance });
  expect(against(2)).toEqual({ newPlaces: new Set(), slight: 1 });
  expect(against(0)).toEqual({ newPlaces: new Set([slight]), slight: 0 });
});

test("a higher frame rate makes no place new", () => {
  const known = [place(0, 5, 10, { fps: 30 })];
  expect(findNewPlaces([place(0, 5, 10, { fps: 240 })], 240, { known, tolerance: 0 }).newPlaces.size).toBe(0);
});
