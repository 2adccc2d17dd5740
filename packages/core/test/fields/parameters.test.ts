import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { parseCameraAsset } from "../../src/index.js";
import { expectNear, move, rigOf, stage } from "../stage.js";

const asset = parseCameraAsset({
  parameters: {
    size: { default: 4, min: 1, max: 8, description: "How far." },
    eased: { default: 0, time: 0.2 },
    aiming: false,
    mode: "walk",
    shift: [0, 0, 1],
    hit: { type: "trigger" },
  },
  ...rigOf(move("size", "eased"), { ...move(0), offset: "shift" }, { ...move(100), when: "hit" }),
});

test("parameters start at their defaults, or at what `push` is given", () => {
  const { player, step } = stage(asset, { parameters: { eased: 2, aiming: true } });
  expect(["size", "eased", "aiming", "mode"].map((name) => player.get(name))).toEqual([4, 2, true, "walk"]);
  expectNear(step(), [4, 2, 1]);
});

test("a number is kept within its limits", () => {
  const { step } = stage(asset);
  expectNear(
    [0, 5, 20].map((size) => step(0, { size }).x),
    [1, 5, 8],
  );
});

test.each([30, 240])("`time` smooths a change alike at %d Hz", (rate) => {
  const { system, player, play } = stage(asset);
  player.set("eased", 1);
  play(0.2, undefined, rate);
  expect(system.pose.position.y).toBeCloseTo(1 - Math.exp(-1), 6);
});

test("a vector is copied from an array or a Vector3, and belongs to one context", () => {
  const { player, step } = stage(asset);
  expectNear(step(0, { shift: [1, 2, 3] }), [5, 2, 3]);
  const vector = new Vector3(3, 2, 1);
  player.set("shift", vector);
  vector.setAll(0);
  expectNear(step(), [7, 2, 1]);
  expectNear(stage(asset).step(), [4, 0, 1]);
});

test("a trigger is true for one update", () => {
  const { player, step } = stage(asset);
  player.fire("hit");
  player.fire("hit");
  expect([step(0).x, step(0).x]).toEqual([104, 4]);
});

test.each([
  ["aimng", true, /aimng.*aiming/],
  ["constructor", 1, /constructor/],
  ["aiming", 1, /aiming/],
  ["mode", 1, /mode/],
  ["size", true, /size/],
  ["size", NaN, /size/],
  ["size", Infinity, /size/],
  ["size", null, /size/],
  ["shift", [1, 2], /shift/],
  ["shift", [5, 5, NaN], /shift/],
  ["shift", null, /shift/],
])("setting %s to %p throws and changes nothing", (name, value, message) => {
  const { system, player, hero, step } = stage(asset);
  expect(() => player.set(name, value)).toThrow(message);
  expect(() => system.push(asset, { target: hero, parameters: { eased: 9, [name]: value } })).toThrow(message);
  expectNear(step(1), [4, 0, 1]);
  expect([player.get("aiming"), player.get("mode")]).toEqual([false, "walk"]);
});

test("only a known name can be read, and only a trigger fired", () => {
  const { player } = stage(asset);
  expect(() => player.get("sise")).toThrow(/size/);
  expect(() => player.fire("hti")).toThrow(/hit/);
  expect(() => player.fire("aiming")).toThrow(/trigger/);
});
