import { expect, test } from "@jest/globals";
import { defineDirector, lintCameraAsset } from "../../src/index.js";
import { arm, rigOf } from "../stage.js";

const occlusion = { type: "Occlusion" };
const rig = (...nodes) => ({ nodes });
const machine = (states, more = {}) => ({
  parameters: { go: false },
  director: { type: "state-machine", states, ...more },
  rigs: { a: rig() },
});
const state = (...next) => ({ rig: "a", next });
const queue = (...entries) => ({
  parameters: { go: false },
  director: { type: "PriorityQueue", entries: entries.map((entry) => ({ rig: "a", ...entry })) },
  rigs: { a: rig() },
});
const around = (more = {}) => ({ blend: { path: "around", ...more } });
const mainOnly = { ...rig(), enter: [{ merge: true }, { merge: false }], exit: [around()] };

test.each([
  [
    "a length outside its limits",
    rigOf(
      ...[
        { length: 1, minLength: 2 },
        { maxLength: 3 },
        { length: 2, minLength: 2, maxLength: 2 },
        { length: "target.speed", minLength: 5 },
      ].map((fields) => ({ type: "BoomArm", ...fields })),
    ),
    ["rigs.main.nodes[0].length", "rigs.main.nodes[1]"],
  ],
  [
    "merge and around on a rig that only a layer has",
    { layers: { global: ["b"] }, rigs: { a: rig(), b: mainOnly } },
    ["rigs.b.enter[0].merge", "rigs.b.exit[0].blend.path"],
  ],
  ["merge and around on a rig that Main has too", { layers: { global: ["b"] }, rigs: { b: mainOnly } }, []],
  [
    "around with no time to take",
    {
      transitions: [around({ type: "cut" }), around(), { blend: { type: "Cut" } }],
      rigs: { a: { ...rig(), enter: [around({ duration: 0 })] } },
    },
    ["transitions[0].blend.path", "rigs.a.enter[0].blend.path"],
  ],
  [
    "tumble with no rotation to trail",
    rigOf(...[undefined, 0, 0.2, "target.speed"].map((rotationTime) => ({ type: "Lag", tumble: true, rotationTime })), {
      type: "Lag",
      tumble: false,
    }),
    ["rigs.main.nodes[0].tumble", "rigs.main.nodes[1].tumble"],
  ],
  ["Occlusion before the arm", rigOf(occlusion, arm()), ["rigs.main.nodes[0]"]],
  ["Occlusion after an arm that is off", rigOf(arm({ when: false }), occlusion), ["rigs.main.nodes[1]"]],
  ["Recenter with no arm", rigOf({ type: "Recenter" }), ["rigs.main.nodes[0]"]],
  [
    "an arm from a combination",
    { director: { type: "Single", rig: ["a", "b"] }, rigs: { a: rig(arm()), b: rig(occlusion) } },
    [],
  ],
  [
    "an arm from a rig inside",
    { rigs: { a: rig({ type: "Mix", value: 0, rigs: [{ rig: "b" }] }, occlusion), b: rig(arm()) } },
    [],
  ],
  ["an arm from Base", { layers: { base: ["b"] }, rigs: { a: rig(occlusion), b: rig(arm()) } }, []],
  [
    "a rig used only by an unreached one",
    { rigs: { a: rig(), b: rig({ type: "Rig", rig: "c" }), c: rig() } },
    ["rigs.b", "rigs.c"],
  ],
  [
    "a timed rig, a layer's and a nested director's",
    {
      director: { type: "Single", director: { type: "Single", rig: "b" } },
      layers: { visual: [{ rig: "c" }] },
      rigs: { a: { ...rig(), duration: 1 }, b: rig(), c: rig() },
    },
    [],
  ],
  [
    "states that lead only to each other",
    machine({ x: state(), y: state({ to: "z" }), z: state({ to: "y" }) }),
    ["director.states.y", "director.states.z"],
  ],
  [
    "states reached by any",
    machine({ x: state(), y: state({ to: "z", when: "go" }), z: state() }, { any: [{ to: "y", when: "go" }] }),
    [],
  ],
  [
    "a move behind one that always holds",
    machine({ x: state({ to: "x" }, { to: "y" }), y: state() }),
    ["director.states.x.next[1]", "director.states.y"],
  ],
  [
    "entries under one that always holds",
    queue({ when: "go" }, { priority: 1 }, { priority: 1 }, { priority: 1, when: "go" }),
    ["director.entries[0]", "director.entries[2]"],
  ],
])("%s", (_, asset, paths) => {
  expect(lintCameraAsset(asset).map(({ path }) => path)).toEqual(paths);
});

test("a director written in code may pick any rig", () => {
  const directors = [defineDirector({ type: "Own", description: "", fields: {}, pick: () => "b" })];
  expect(lintCameraAsset({ director: { type: "Own" }, rigs: { a: rig(), b: rig() } }, { directors })).toEqual([]);
});
