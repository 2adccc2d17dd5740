import { describe, expect, test } from "@jest/globals";
import { arm, armEnd, at, CUT, expectNear, linear, mainRigs, move, record, stage, switchable } from "../stage.js";

const entered = (x, duration) => at(x, { enter: [{ blend: linear(duration) }] });
const weights = (system, names = "ABCD") => [...names].map((name) => system.weight(name));

describe("three blends under way", () => {
  function stack() {
    const set = stage(switchable({ D: entered(1000, 1), C: entered(100, 10), B: entered(10, 2), A: entered(1, 1) }));
    set.step(0.6, { rig: "C" });
    set.step(1.1, { rig: "B" });
    set.step(0.3, { rig: "A" });
    return set;
  }

  test("each takes its share of what the newer ones leave", () => {
    const { system } = stack();
    expectNear(weights(system), [0.3, 0.49, 0.042, 0.168], 6);
    expect(system.pose.position.x).toBeCloseTo(0.3 + 4.9 + 4.2 + 168, 6);
    for (const { rig, weight } of system.inspect().layers.main) expect(weight).toBeCloseTo(system.weight(rig), 6);
  });

  test("the newest is left alone when it completes", () => {
    const { system, step } = stack();
    expect(step(0.71).x).toBe(1);
    expect(mainRigs(system)).toEqual(["A"]);
  });

  test.each(["B", "C", "D"])("going back to %s changes no weight, then goes on smoothly", (rig) => {
    const { system, step, play } = stack();
    const before = step();
    expectNear(step(0, { rig }), before, 4);
    expectNear(weights(system), [0.3, 0.49, 0.042, 0.168], 6);
    step(1e-5);
    expectNear(weights(system), [0.3, 0.49, 0.042, 0.168], 4);
    play(10, undefined, 10);
    expect(mainRigs(system)).toEqual([rig]);
  });
});

describe("reversing", () => {
  const pair = () => stage(switchable({ A: entered(0, 3), B: entered(1, 1) }));

  test("takes only the part of the return blend that is left", () => {
    const { system, step } = pair();
    step(0.5, { rig: "B" });
    expect(step(0.75, { rig: "A" }).x).toBeCloseTo(0.25, 6);
    step(0.74);
    expect(mainRigs(system)).toHaveLength(2);
    step(0.02);
    expect(mainRigs(system)).toEqual(["A"]);
  });

  test("resumes where the new curve equals the weight", () => {
    const { step } = stage(
      switchable({ A: at(1, { enter: [{ blend: { type: "EaseIn", duration: 1 } }] }), B: entered(0, 1) }),
    );
    step(0.75, { rig: "B" });
    expect(step(0.2, { rig: "A" }).x).toBeCloseTo((Math.sqrt(0.25) + 0.2) ** 2, 5);
  });

  test("never piles rigs up", () => {
    const { system, step } = pair();
    for (let toggle = 0; toggle < 1000; toggle++) {
      step(0.001, { rig: toggle % 2 ? "A" : "B" });
      expect(mainRigs(system).length).toBeLessThanOrEqual(2);
    }
    expect(system.weight("A") + system.weight("B")).toBeCloseTo(1, 9);
  });
});

test("an interrupted blend frames a moving target as it does a still one", () => {
  const rigs = { A: { nodes: [arm()] }, B: { nodes: [move(1, 2), arm({ yaw: 90, input: false })] }, C: at(5) };
  const [still, moving] = [stage(switchable(rigs)), stage(switchable(rigs))];
  for (let frame = 1; frame <= 60; frame++) {
    const parameters = { rig: frame < 15 ? "B" : "C" };
    moving.hero.position.z = frame / 6;
    expectNear(moving.step(1 / 60, parameters).subtract(moving.hero.position), still.step(1 / 60, parameters), 6);
  }
});

test("an outgoing rig keeps running and taking input", () => {
  const { system, step } = stage(
    switchable({ A: { nodes: [move("rig.time"), arm()] }, B: at(0) }, { transitions: [{ blend: linear(1e9) }] }),
  );
  step(1, { rig: "B" });
  system.look(90, 0);
  expectNear(step(1), [2 + armEnd(4, 90)[0], 0, 0]);
});

test("the weights of rigs that share a tag add up", () => {
  const rigs = { A: at(0, { tags: ["foot"] }), B: { ...entered(1, 1), tags: ["foot", "steady"] } };
  const { system, step } = stage(switchable(rigs));
  step(0.25, { rig: "B" });
  expectNear(weights(system, ["foot", "steady", "nothing"]), [1, 0.25, 0]);
});

describe("events", () => {
  function watch() {
    const set = stage(
      switchable({ A: entered(0, 1), B: entered(1, 1), C: entered(2, 1), D: at(3, { enter: [{ blend: CUT }] }) }),
    );
    const ended = record(set.system.onBlendEndedObservable);
    const outcomes = () => (set.play(3), ended.map(({ rig, outcome }) => `${rig} ${outcome}`));
    return { ...set, outcomes };
  }

  test.each<[string, (set: ReturnType<typeof watch>) => unknown, string[]]>([
    ["left alone", () => {}, ["B completed"]],
    ["cut short", ({ system }) => system.cut(), ["B cut"]],
    ["that runs out under a newer one", ({ step }) => step(0.1, { rig: "C" }), ["B completed", "C completed"]],
    [
      "overtaken by a newer one",
      ({ player }) => player.addRig("C", "main", { blend: linear(0.1) }),
      ["B interrupted", "C completed"],
    ],
    ["reversed", ({ step }) => step(0.1, { rig: "A" }), ["B interrupted", "A completed"]],
    ["whose context is removed", ({ player }) => player.remove(), ["B removed"]],
  ])("a blend %s reports its end once", (_, act, expected) => {
    const set = watch();
    set.step(0.5, { rig: "B" });
    act(set);
    expect(set.outcomes()).toEqual(expected);
  });

  test("a Cut blend reports its end once, and a cut", () => {
    const { system, step, outcomes } = watch();
    const cuts = record(system.onCutObservable);
    step(0.01, { rig: "D" });
    expect(outcomes()).toEqual([expect.stringMatching(/^D /)]);
    expect(cuts).toHaveLength(1);
  });

  test("a rig starts and stops once, however often it is reused", () => {
    const { system, player, step } = watch();
    const [started, stopped] = [record(system.onRigStartedObservable), record(system.onRigStoppedObservable)];
    step(0.5, { rig: "B" });
    for (const rig of "ABAB") step(0.1, { rig });
    expect(stopped.length).toBe(0);
    step(1);
    const summary = (events) => events.map(({ rig, layer, context }) => [rig, layer, context === player]);
    expect(summary(started)).toEqual([["B", "main", true]]);
    expect(summary(stopped)).toEqual([["A", "main", true]]);
  });

  test("a listener may start another blend", () => {
    const { system, player, step, outcomes } = watch();
    system.onBlendEndedObservable.addOnce(() => player.addRig("C", "main"));
    step(0.5, { rig: "B" });
    expect(outcomes()).toEqual(["B completed", "C completed"]);
    expect(step().x).toBe(2);
  });
});
