import { Logger } from "@babylonjs/core/Misc/logger.js";
import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { CameraReplay, defineDirector, defineNode, parseCameraAsset } from "../../src/index.js";
import { at, rigOf, stage } from "../stage.js";

let warnings;
beforeEach(() => void (warnings = jest.spyOn(Logger, "Warn").mockImplementation(() => {}).mock.calls));
afterEach(() => jest.restoreAllMocks());

/** Counts frames in a property, and stands that far along x. */
const counter = (property, stored?, more = {}) =>
  defineNode({
    type: "Count",
    fields: {},
    stored,
    start: () => ({ [property]: 0, ...more }),
    update: (pose, _fields, _frame, state) => void (pose.position.x = ++state[property]),
  });

function record(asset, types) {
  const { system, step } = stage(parseCameraAsset(asset, types));
  const recorder = system.record();
  step(5);
  return recorder.save();
}

/** Records the second frame of two such nodes, and gives the x that it replays with, after a rewind. */
function replayed(then, now) {
  const text = record(rigOf({ type: "Count" }, { type: "Count" }), { nodes: [then] });
  const replay = new CameraReplay(text, { nodes: [now] });
  for (const frame of [0, -1, 0]) replay.seek(frame);
  return replay.pose.position.x;
}

test.each([
  ["a renamed property", counter("phase"), counter("ph"), "phase"],
  ["a `stored` that is gone", counter("phase", { phase: "Phase" }), counter("phase"), "Phase"],
])("%s is warned of once, and the remedy works", (_, then, now, key) => {
  replayed(then, now);
  expect(replayed(then, counter("ph", { ph: key }))).toBe(2);
  expect(warnings).toEqual([[expect.stringContaining(`"${key}" in the state of "Count"`)]]);
});

test.each([
  ["gains a key after its start", counter("phase", undefined, { late: 1 }), counter("phase")],
  ["has a newer key", counter("phase"), counter("phase", undefined, { newer: 1 })],
  ["has been given `stored`", counter("phase"), counter("phase", { phase: "Angle" })],
  [
    "has been given `stored` for its parts",
    counter("phase", undefined, { scratch: 0, inner: { size: 1 } }),
    counter("phase", { phase: "Phase", scratch: null, inner: ["Inner", { size: "Size" }] }, { inner: { size: 0 } }),
  ],
])("state that %s replays without a word", (_, then, now) => {
  expect([replayed(then, now), warnings]).toEqual([2, []]);
});

test("a key that `stored` cannot place names the type and the remedy", () => {
  const then = counter("phase", undefined, { old: 1 });
  expect(() => replayed(then, counter("phase", { phase: "Phase" }))).toThrow(/"Count" is stored as "old".*"old": null/);
  expect(replayed(then, counter("phase", { phase: "Phase", old: null }))).toBe(2);
});

test("a director's state is treated alike", () => {
  const types = (property, stored?) => ({
    directors: [
      defineDirector({
        type: "Wait",
        fields: {},
        stored,
        start: () => ({ [property]: 0 }),
        pick: (_fields, _frame, state) => (++state[property] > 1 ? "late" : "early"),
      }),
    ],
  });
  const text = record({ director: { type: "Wait" }, rigs: { early: at(1), late: at(5) } }, types("turns"));
  const replay = new CameraReplay(text, types("turns", { turns: "Turns" }));
  replay.step();
  expect([replay.pose.position.x, warnings]).toEqual([5, []]);
  new CameraReplay(text, types("count"));
  expect(warnings).toEqual([[expect.stringContaining('"turns" in the state of "Wait"')]]);
});
