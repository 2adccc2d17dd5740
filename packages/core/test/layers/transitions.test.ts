import { describe, expect, test } from "@jest/globals";
import { Actor, arm, armEnd, at, CUT, expectDirection, expectNear, linear, stage, switchable } from "../stage.js";

const over = (duration, more = {}) => [{ blend: linear(duration), ...more }];
/** How long the linear blend to B is, judged by its first tenth of a second. */
const durationOf = (system) => (system.update(0.1), 0.1 / system.weight("B"));

describe("the search for a blend", () => {
  const places = [
    "the call",
    "the new asset's enter",
    "the old asset's exit",
    "the old rig's exit",
    "the new rig's enter",
    "the new asset's transitions",
  ];

  test.each(places.map((place, rank) => [place, rank] as const))("%s comes before all later places", (_, first) => {
    const list = (rank) => (rank >= first ? over(rank + 1) : []);
    const { system, hero } = stage({ exit: list(2), transitions: over(99), rigs: { A: at(0, { exit: list(3) }) } });
    const next = { enter: list(1), transitions: list(5), rigs: { B: at(1, { enter: list(4) }) } };
    system.push(next, { target: hero, blend: list(0)[0]?.blend });
    expect(durationOf(system)).toBeCloseTo(first + 1, 6);
  });

  test.each([
    ["a name", { from: "A", to: "B" }, true],
    ["a tag", { from: "foot", to: "steady" }, true],
    ["another origin", { from: "C" }, false],
    ["another goal", { to: "foot" }, false],
    ["a condition that holds", { when: "rig == 'B'" }, true],
    ["a condition that fails", { when: "target.speed > 1" }, false],
  ])("a transition with %s", (_, condition, matches) => {
    const rigs = { A: at(0, { tags: ["foot"] }), B: at(1, { tags: ["steady"] }), C: at(2) };
    const transitions = [...over(1, condition), ...over(2)];
    const { system, player } = stage(switchable(rigs, { transitions, enter: over(8), exit: over(9) }));
    player.set("rig", "B");
    expect(durationOf(system)).toBeCloseTo(matches ? 1 : 2, 6);
  });

  test("blend and orientation may come from different matches", () => {
    const rigs = { A: { nodes: [arm()], exit: [{ orientation: "reset" }] }, B: { nodes: [arm()], enter: over(2) } };
    const { system, player, step } = stage(switchable(rigs, { transitions: over(9, { orientation: "keep" }) }));
    system.look(90, 0);
    step();
    player.set("rig", "B");
    expect(durationOf(system)).toBeCloseTo(2, 6);
    expectNear(step(2), armEnd(4, 0));
  });
});

describe("orientation", () => {
  test.each<[unknown, boolean, number, number]>([
    ["auto", true, 120, 20],
    ["auto", false, 10, 5],
    ["keep", true, 120, 20],
    ["keep", false, 120, 20],
    ["reset", true, 10, 5],
    [{ heading: "enemy" }, true, -60, 5],
    [{ lookAt: "enemy" }, true, 90, 45],
  ])("%j aims an arm with input %s at yaw %d and pitch %d", (orientation, input, yaw, pitch) => {
    const rigs = { A: { nodes: [arm()] }, B: { nodes: [arm({ yaw: 10, pitch: 5, input })] } };
    const { system, step } = stage(switchable(rigs, { transitions: [{ blend: CUT, orientation }] }), {
      targets: { enemy: new Actor(10, -10, 0).face(-60) },
    });
    system.look(120, 20);
    step();
    expectNear(step(0, { rig: "B" }), armEnd(4, yaw, pitch));
  });

  test("aiming and back keeps the direction on every frame, while the tag's weight follows the blend", () => {
    const aim = { tags: ["steady"], nodes: [arm({ length: 1.6, pitch: 15, shoulder: [0.5, 0] })] };
    const { system, hero, step } = stage(switchable({ follow: { nodes: [arm()] }, aim }, { transitions: over(1) }));
    system.look(120, 20);
    step();
    for (const rig of ["aim", "follow"]) {
      hero.face(rig === "aim" ? 70 : -100);
      for (let frame = 1; frame <= 8; frame++) {
        step(0.125, { rig });
        expectDirection(system, 120, 20);
        expect(system.weight("steady")).toBeCloseTo(rig === "aim" ? frame / 8 : 1 - frame / 8, 6);
      }
    }
  });

  test("looking on the frame of a switch counts once", () => {
    const { system, step } = stage(switchable({ A: { nodes: [arm()] }, B: { nodes: [arm()] } }));
    system.look(30, 10);
    step(0.25, { rig: "B" });
    expectDirection(system, 30, 10);
    step(1);
    expectDirection(system, 30, 10);
  });

  test("the player's zoom and direction outlast aiming and a fixed shot", () => {
    const rigs = {
      follow: { nodes: [arm({ minLength: 1, maxLength: 8 })] },
      aim: { nodes: [arm({ length: 1.6 })] },
      shot: { nodes: [arm({ yaw: -45, pitch: 30, input: false })], enter: [{ blend: CUT }], exit: [{ blend: CUT }] },
    };
    const { system, step } = stage(switchable(rigs));
    system.look(120, 20);
    system.zoom(1.5);
    step();
    expectNear(step(1, { rig: "aim" }), armEnd(1.6, 120, 20));
    expectNear(step(1, { rig: "follow" }), armEnd(6, 120, 20));
    expectNear(step(0.01, { rig: "shot" }), armEnd(4, -45, 30));
    expectNear(step(0.01, { rig: "follow" }), armEnd(6, 120, 20));
  });
});
