import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import type { CameraSystemEvaluator } from "../src/index.js";
import {
  Actor,
  anglesOf,
  arm,
  armEnd,
  at,
  createEvaluator,
  CUT,
  exampleText,
  expectDirection,
  expectNear,
  linear,
  mainRigs,
  move,
  record,
  rigOf,
  stage,
  switchable,
} from "./stage.js";

test("the pose starts at the target, level, with its heading", () => {
  const { system } = stage(rigOf(), { hero: new Actor(1, 2, 3).face(40, 30, 20) });
  expectNear(system.pose.position, [1, 2, 3]);
  expectNear(Object.values(anglesOf(system.pose.rotation)), [40, 0, 0]);
});

test("the first update is already at the final pose, and the first switch takes its full time", () => {
  const system = createEvaluator();
  const player = system.push(exampleText, { target: new Vector3(100, 0, 100) });
  system.update(1 / 60);
  const first = system.pose.position.clone();
  expectNear(first.subtract(system.pose.pivot), armEnd(4, 0, 15));
  expectNear([system.pose.pivot.x, system.pose.pivot.z, system.pose.fov], [100, 100, 60]);
  system.update(10);
  expectNear(system.pose.position, first);
  player.set("aiming", true);
  system.update(0.125);
  expect(system.weight("aim")).toBeCloseTo(0.75, 6);
});

test("the pose is announced once an update, and not with no context", () => {
  const system = createEvaluator();
  const poses = record(system.onPoseUpdatedObservable);
  system.look(90, 0);
  system.update(0.1);
  expect(poses).toHaveLength(0);
  const player = system.push(rigOf(arm()), { target: Vector3.Zero() });
  system.update(0.1);
  expectDirection(system, 0);
  player.remove();
  system.update(0.1);
  expect(poses).toHaveLength(1);
});

test.each<[string, RegExp, (system: CameraSystemEvaluator) => void]>([
  ["a negative dt", /dt/, (system) => system.update(-0.01)],
  ["a NaN dt", /dt/, (system) => system.update(NaN)],
  ["an endless dt", /dt/, (system) => system.update(Infinity)],
  ["a NaN look", /pitch/, (system) => system.look(10, NaN)],
  ["a zoom of 0", /zoom/, (system) => system.zoom(0)],
  ["a NaN zoom", /zoom/, (system) => system.zoom(NaN)],
  ["a NaN fov offset", /fov/, (system) => system.addFovOffset(NaN)],
  ["a NaN warp", /warp/, (system) => system.warp(new Vector3(NaN, 0, 0))],
])("%s throws and changes nothing", (_, message, call) => {
  const { system, step, errors } = stage(rigOf({ type: "Lag" }, arm({ minLength: 1 })));
  expect(() => call(system)).toThrow(message);
  expectNear(step(0.1), [0, 0, -4]);
  expect(errors).toEqual([]);
});

test("timeScale scales time, and a disabled system stands still", () => {
  const { system, step } = stage(rigOf(move("rig.time")));
  system.timeScale = 0.5;
  expect(step(1).x).toBeCloseTo(0.5);
  system.enabled = false;
  expect(step(1).x).toBeCloseTo(0.5);
  system.enabled = true;
  expect(step(1).x).toBeCloseTo(1);
});

test("inspect gives plain JSON", () => {
  const { system, step } = stage(exampleText);
  step(0.1, { aiming: true });
  const snapshot = system.inspect();
  expect(JSON.parse(JSON.stringify(snapshot))).toEqual(snapshot);
  expect(mainRigs(system).sort()).toEqual(["aim", "follow"]);
});

describe("a teleport, with lag and a blend under way", () => {
  const rig = (length) => ({
    nodes: [{ type: "Lag", time: 0.3 }, arm({ length, minLength: 1 }), { type: "Lens", fov: "60 + target.speed" }],
  });
  function running(blend = {}) {
    const set = stage(switchable({ A: rig(4), B: rig(6) }, { transitions: [{ blend: linear(1, blend) }] }));
    const run = (seconds) => set.play(seconds, (_, dt) => (set.hero.position.z += 5 * dt));
    set.system.look(40, 10);
    run(1);
    set.player.set("rig", "B");
    run(0.1);
    set.system.zoom(0.5);
    run(0.1);
    return { ...set, run };
  }

  test("and a cut leaves a fresh rig with the same yaw, pitch and zoom", () => {
    const { system, hero, step } = running();
    const cuts = record(system.onCutObservable);
    hero.position.x += 1000;
    system.cut();
    for (let frame = 0; frame < 2; frame++) {
      expectNear(step(0.01).subtract(hero.position), armEnd(3, 40, 10));
      expect(system.pose.fov).toBeLessThan(65.001);
    }
    expect(mainRigs(system)).toEqual(["B"]);
    expect(cuts).toHaveLength(1);
  });

  test.each([{}, { freeze: true }, { path: "straight" }])(
    "and a warp changes nothing in the picture, for %j",
    (blend) => {
      const [warped, plain] = [running(blend), running(blend)];
      const delta = new Vector3(1000, 20, -300);
      warped.hero.position.addInPlace(delta);
      warped.system.warp(delta);
      for (let frame = 0; frame < 100; frame++) {
        warped.run(0.01);
        plain.run(0.01);
        expectNear(warped.system.pose.position.subtract(delta), plain.system.pose.position);
        expect(warped.system.pose.fov).toBeCloseTo(plain.system.pose.fov, 3);
      }
    },
  );
});

describe("the context stack", () => {
  const shot = (x) => ({ rigs: { [`at${x}`]: at(x) } });

  test("shows the top context, and blends back when it leaves", () => {
    const { system, hero, step } = stage(shot(0));
    const top = system.push(shot(10), { target: hero, blend: linear(1) });
    expectNear([step(0.5).x, step(0.5).x], [5, 10]);
    top.remove({ blend: linear(2) });
    expectNear([step(0.5).x, step(1.5).x], [7.5, 0]);
    expect(mainRigs(system)).toEqual(["at0"]);
  });

  test("activate moves a context to the top, and removing a covered one shows nothing", () => {
    const { system, player, hero, step } = stage(shot(0));
    const [middle] = [10, 20].map((x) => system.push(shot(x), { target: hero, blend: CUT }));
    expect(step().x).toBe(20);
    player.activate({ blend: linear(1) });
    expectNear([step(0.25).x, step(1).x], [15, 0]);
    middle.remove();
    middle.remove();
    expect(step(0.1).x).toBe(0);
    player.remove({ blend: CUT });
    expect(step().x).toBe(20);
  });

  test("only the top context's director runs", () => {
    const { system, hero, step } = stage(switchable({ A: at(1), B: at(2) }));
    const top = system.push(shot(10), { target: hero, blend: CUT });
    expect(step(1, { rig: "B" }).x).toBe(10);
    top.remove({ blend: CUT });
    expect(step().x).toBe(2);
  });

  test("a context that is removed mid-blend leaves without a jump", () => {
    const { system, hero, step } = stage(shot(0));
    const top = system.push(shot(10), { target: hero, blend: linear(1) });
    step(0.4);
    top.remove({ blend: linear(1) });
    expectNear([step(0).x, step(0.1).x, step(1).x], [4, 3, 0]);
  });

  test("a target that is disposed mid-blend keeps its last place", () => {
    const { hero, step, errors } = stage(switchable({ A: at(0), B: at(10) }, { transitions: [{ blend: linear(1) }] }));
    hero.position.z = 7;
    step(0.4, { rig: "B" });
    hero.alive = false;
    expectNear(step(0.1), [5, 0, 7]);
    expectNear(step(1), [10, 0, 7]);
    expect(errors).toEqual([]);
  });

  test("the first rig after an empty stack cuts in", () => {
    const { system, player, hero, step } = stage(shot(0));
    player.remove();
    step(0.1);
    system.push(shot(10), { target: hero });
    expect(step(0.01).x).toBe(10);
  });
});
