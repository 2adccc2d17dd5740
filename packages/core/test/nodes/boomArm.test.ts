import { expect, test } from "@jest/globals";
import { Actor, arm, armEnd, expectDirection, expectNear, move, rigOf, stage } from "../stage.js";

test.each<[string, object, [number, number], number, number]>([
  ["is 4 m long and 15° down by default", {}, [0, 0], 0, 15],
  ["adds looking to its own angles", { yaw: 10, pitch: 5 }, [30, 20], 40, 25],
  ["stops at 80° down", {}, [0, 200], 0, 80],
  ["stops at 80° up", {}, [0, -200], 0, -80],
  ["stops at its upper limits", { minYaw: -30, maxYaw: 45, maxPitch: 20 }, [100, 100], 45, 20],
  ["stops at its lower limits", { minYaw: -30, maxYaw: 45, minPitch: -5 }, [-100, -100], -30, -5],
  ["scales looking", { lookScale: 0.5 }, [40, 10], 20, 20],
  ["takes no input when told so", { input: false }, [40, 10], 0, 15],
])("%s", (_, fields, look, yaw, pitch) => {
  const { system, step } = stage(rigOf({ type: "BoomArm", ...fields }));
  system.look(...look);
  expectNear(step(), armEnd(4, yaw, pitch));
  expectNear(step(0.1), armEnd(4, yaw, pitch));
  expectDirection(system, yaw, pitch);
});

test("comes away from a limit at once", () => {
  const { system, step } = stage(rigOf(arm({ maxYaw: 45, minLength: 1, maxLength: 8 })));
  system.look(500, 500);
  system.zoom(100);
  step();
  system.look(-5, -10);
  system.zoom(0.5);
  expectNear(step(), armEnd(4, 40, 70));
});

test("steps to the shoulder after the pivot", () => {
  const { system } = stage(rigOf(move(0, 1.5), arm({ yaw: 90, shoulder: [0.5, 0.25] })));
  expectNear(system.pose.position, [-4, 1.75, -0.5]);
  expectNear(system.pose.pivot, [0, 1.5, 0]);
});

test.each([
  ["world", 70, 0],
  ["heading", 110, 0],
  ["target", 110, 0],
])("in %s space, counts yaw and its limits from the right heading", (space, yaw, pitch) => {
  const { system, hero, step } = stage(rigOf(arm({ space, yaw: 10, maxYaw: 20 })), { hero: new Actor().face(50) });
  expectDirection(system, 60);
  hero.face(90);
  system.look(45, 0);
  expectNear(step(0.1), armEnd(4, yaw, pitch));
});

test.each([
  ["heading", 0],
  ["target", 30],
])("in %s space, a target pitched by 30° pitches it by %d°", (space, pitch) => {
  expectNear(stage(rigOf(arm({ space })), { hero: new Actor().face(90, 30) }).step(), armEnd(4, 90, pitch));
});

test.each([
  [{}, 0.5, 4],
  [{ minLength: 1 }, 0.5, 2],
  [{ minLength: 1 }, 0.1, 1],
  [{ maxLength: 8 }, 1.5, 6],
  [{ maxLength: 8 }, 5, 8],
  [{ maxLength: 8, input: false }, 1.5, 4],
])("with %j, a zoom of %d gives %d m", (fields, factor, length) => {
  const { system, step } = stage(rigOf(arm(fields)));
  system.zoom(factor);
  expectNear(step(), [0, 0, -length]);
});

test("yaw, pitch and length stay live under looking and zoom", () => {
  const { system, step } = stage({
    parameters: { n: 0 },
    ...rigOf(arm({ yaw: "n", pitch: "n", length: "4 + n / 5", minLength: 1 })),
  });
  system.look(30, 10);
  system.zoom(0.5);
  step();
  expectNear(step(0, { n: 20 }), armEnd(4, 50, 30));
});

test("looks and zooms add up within a frame", () => {
  const { system, step } = stage(rigOf(arm({ minLength: 0.5 })));
  for (let call = 0; call < 2; call++) {
    system.look(15, 5);
    system.zoom(0.5);
  }
  expectNear(step(), armEnd(1, 30, 10));
  expect(system.controlYaw).toBeCloseTo(30);
});
