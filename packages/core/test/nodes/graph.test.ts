import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import {
  arm,
  armEnd,
  expectDirection,
  expectNear,
  issuesOf,
  linear,
  move,
  rigOf,
  stage,
  switchable,
} from "../stage.js";

const use = (rig, parameters?) => ({ type: "Rig", rig, parameters });
const nodes = (...list) => ({ nodes: list });

describe("Rig", () => {
  test("overrides parameters of every type for that use alone, and they may be expressions", () => {
    const parameters = { x: 1, on: false, side: "left", lift: [0, 0, 0], shape: { type: "curve", default: [[0, 0]] } };
    const part = nodes(
      move("x"),
      { ...move(100), when: "on && side == 'right'" },
      { type: "Offset", offset: "lift" },
      move(0, 0, { of: "x", curve: "shape" }),
    );
    const overrides = { x: "x * 10", on: true, side: "right", lift: [0, "x", 0], shape: [[0, 7]] };
    const { step } = stage({ parameters, rigs: { main: nodes(use("part", overrides), use("part")), part } });
    expectNear(step(), [111, 1, 7]);
    expectNear(step(0, { x: 2 }), [122, 2, 7]);
  });

  test("passes overrides on to the rigs inside, and each use has its own state", () => {
    const rigs = {
      main: nodes(use("middle", { time: 0.2 }), use("middle", { time: 0.1 })),
      middle: nodes(use("lag")),
      lag: nodes({ type: "Lag", time: "time" }),
    };
    const { system, hero, play } = stage({ parameters: { time: 5 }, rigs });
    play(5, (time) => (hero.position.x = 10 * time));
    expectNear(system.pose.position, [47, 0, 0]);
  });

  test("gives its arm to the rig around it: input, arm.* and the direction carried over", () => {
    const rigs = {
      far: nodes(move(0, "arm.length"), use("orbit", { length: 6 })),
      near: nodes(use("orbit")),
      orbit: nodes(arm({ length: "length", minLength: 1 })),
    };
    const { system, step } = stage(switchable(rigs, { parameters: { length: 2 } }));
    system.look(90, 0);
    system.zoom(0.5);
    expectNear(step(), [-3, 3, 0]);
    expectNear(step(1, { rig: "near" }), [-2, 0, 0]);
  });

  test("keeps its nodes' state through a reload", () => {
    const asset = { rigs: { main: nodes(use("lag")), lag: nodes({ type: "Lag", time: 0.2 }) } };
    const { player, hero, play, step } = stage(asset);
    play(5, (time) => (hero.position.x = 10 * time));
    player.reload(structuredClone(asset));
    expectNear(step(), [48, 0, 0]);
  });

  test.each([
    [{ a: nodes(use("a")) }, "rigs.a.nodes[0].rig", /"a" uses itself/],
    [
      { a: nodes(use("b")), b: nodes({ type: "Mix", value: 0, rigs: [{ rig: "a" }] }) },
      "rigs.b.nodes[0].rigs[0].rig",
      /"a" → "b" → "a"/,
    ],
    [{ a: nodes(use("orbt")), orbit: nodes() }, "rigs.a.nodes[0].rig", /Did you mean "orbit"/],
    [{ a: nodes(use("b", { lenght: 1 })), b: nodes() }, "rigs.a.nodes[0].parameters.lenght", /Did you mean "length"/],
    [{ a: nodes(use("b", { length: true })), b: nodes() }, "rigs.a.nodes[0].parameters.length", /Expected a number/],
    [
      { a: nodes(use("b", { length: "arm.length" })), b: nodes(arm({ length: "length" })) },
      "rigs.b.nodes[0].length",
      /depends on itself/,
    ],
  ])("refuses %j", (rigs, path, message) => {
    expect(issuesOf({ parameters: { length: 1 }, rigs })).toContainEqual({
      path,
      message: expect.stringMatching(message),
    });
  });

  test.each([
    ["doubles its nodes at each level", 40, (next) => [use(next), use(next)], /20,000 nodes/],
    ["goes too deep", 100, (next) => [use(next)], /64 levels/],
    ["doubles an expression at each level", 60, (next) => [use(next, { x: "x + x" })], /limit/],
  ])("refuses an asset that %s", (_, count, nodesOf, message) => {
    const rigs = Array.from({ length: count }, (_, at) => [
      `r${at}`,
      { nodes: at + 1 < count ? nodesOf(`r${at + 1}`) : [] },
    ]);
    const issues = issuesOf({ parameters: { x: 1 }, rigs: Object.fromEntries(rigs) });
    expect(issues.map((issue) => issue.message)).toContainEqual(expect.stringMatching(message));
  });
});

describe("Mix", () => {
  const mixOf = (rigs, more = {}, before = []) => ({
    parameters: { value: 0 },
    rigs: {
      main: nodes(...before, {
        type: "Mix",
        value: "value",
        rigs: Object.keys(rigs).map((rig, index) => ({ rig, at: index * 10 })),
        ...more,
      }),
      ...rigs,
    },
  });

  test("blends the two rigs on either side of its value, and is flat beyond the ends", () => {
    const { step } = stage(mixOf({ a: nodes(move(1)), b: nodes(move(3)), c: nodes(move(9)) }));
    expectNear(
      [-5, 0, 5, 10, 12.5, 99].map((value) => step(0, { value }).x),
      [1, 1, 2, 3, 4.5, 9],
    );
  });

  test("swings round the subject, or goes straight", () => {
    const rigs = { a: nodes(arm()), b: nodes(arm({ yaw: 90 })) };
    expectNear(stage(mixOf(rigs)).step(0, { value: 5 }), armEnd(4, 45));
    expectNear(stage(mixOf(rigs, { path: "straight" })).step(0, { value: 5 }), [-2, 0, -2]);
  });

  test("turns both arms by the player's look, and arm.length reads as their mix", () => {
    const rigs = { a: nodes(arm({ length: 2 })), b: nodes(arm({ length: 6, pitch: 40 })) };
    const { system, step } = stage(mixOf(rigs, {}, [move(0, "arm.length")]), { parameters: { value: 2.5 } });
    system.look(30, 5);
    expectNear(step(), Vector3.FromArray(armEnd(3, 30, 15)).addInPlaceFromFloats(0, 3, 0));
  });

  test("takes over the direction of the arm before it", () => {
    const asset = mixOf({ a: nodes(arm()), b: nodes(arm({ pitch: 40 })) });
    const { system, player, step } = stage(
      { ...asset, rigs: { first: nodes(arm()), ...asset.rigs } },
      { parameters: { value: 7 } },
    );
    system.look(50, 20);
    step();
    player.addRig("main", "main");
    step(1);
    expectDirection(system, 50, 20);
  });

  test("refuses places that do not rise", () => {
    const asset = mixOf(
      { a: nodes(), b: nodes() },
      {
        rigs: [
          { rig: "a", at: 2 },
          { rig: "b", at: 2 },
        ],
      },
    );
    expect(issuesOf(asset)).toEqual([
      { path: "rigs.main.nodes[0].rigs[1].at", message: expect.stringContaining("must rise") },
    ]);
  });
});

describe("Set", () => {
  const set = (name, value) => ({ type: "Set", name, value });

  test("is read by later nodes, not by earlier ones, and starts at 0 in each frame", () => {
    const { step } = stage(rigOf(move("var.n"), set("n", "var.n + 2"), move(0, "var.n")));
    step(1);
    expectNear(step(1), [0, 2, 0]);
  });

  test("goes from Base to Main, is not shared between Main rigs, and reaches Global blended", () => {
    const asset = switchable(
      { a: nodes(set("n", "var.n + 10")), b: nodes(set("n", "var.n + 20")) },
      { transitions: [{ blend: linear(1) }], layers: { base: ["base"], global: ["read"] } },
    );
    Object.assign(asset.rigs, { base: nodes(set("n", 1)), read: nodes(move("var.n")) });
    expectNear(stage(asset).step(0.25, { rig: "b" }), [13.5, 0, 0]);
  });

  test("with a time, trails its value by that long", () => {
    const { system, play } = stage(rigOf({ ...set("n", "rig.time * 10"), time: 0.2 }, move("var.n")));
    play(5);
    expectNear(system.pose.position, [48, 0, 0]);
  });

  test("can shape an arm that zooms", () => {
    const { system, step } = stage(rigOf(set("reach", 6), arm({ length: "var.reach", minLength: 1 })));
    system.zoom(0.5);
    expectNear(step(), [0, 0, -3]);
  });

  test("is needed for a variable to be read", () => {
    expect(issuesOf(rigOf(set("lift", 1), move("var.lfit")))[0].message).toBe(
      'Unknown variable "lfit". Did you mean "lift"?',
    );
  });
});
