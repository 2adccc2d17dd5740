import { describe, expect, test } from "@jest/globals";
import { Actor, anglesOf, arm, at, CUT, expectNear, linear, move, record, stage, switchable } from "../stage.js";

const fades = { enter: [{ blend: linear(1) }], exit: [{ blend: linear(2) }] };

test("Base counts once, Main rigs do not see each other, and Global rigs add up until removed", () => {
  const rigs = { A: at(10), B: at(20), up: { nodes: [move(0, 1)] }, right: at(1) };
  const { player, step } = stage(switchable(rigs, { layers: { base: ["up"] }, transitions: [{ blend: linear(1) }] }));
  const handles = [player.addRig("right", "global"), player.addRig("right", "global")];
  expectNear(step(0.5, { rig: "B" }), [17, 1, 0]);
  expectNear(step(100), [22, 1, 0]);
  handles[0].remove();
  handles[0].remove();
  expectNear(step(), [21, 1, 0]);
});

test("the layers run as Base, Main, Global, Visual, whatever order they were added in", () => {
  const lens = (fields) => ({ nodes: [{ type: "Lens", ...fields }] });
  const { system, player, step } = stage({
    rigs: {
      main: lens({ far: 200, near: 2 }),
      base: lens({ fov: 30, far: 100 }),
      global: lens({ near: 3, orthoHeight: 3 }),
      visual: lens({ orthoHeight: 4 }),
    },
  });
  for (const layer of ["visual", "global", "base"] as const) player.addRig(layer, layer);
  step();
  expect(system.pose).toMatchObject({ fov: 30, far: 200, near: 3, orthoHeight: 4 });
});

describe.each(["base", "global", "visual"] as const)("a rig on %s", (layer) => {
  const withRig = (extra, more = {}) => stage({ rigs: { main: at(0), extra }, ...more });

  test("fades by its enter and exit blends, and reports its start and stop", () => {
    const { system, player, step } = withRig(at(1, fades));
    const [started, stopped] = [record(system.onRigStartedObservable), record(system.onRigStoppedObservable)];
    const handle = player.addRig("extra", layer);
    expectNear([step(0.25).x, step(1).x], [0.25, 1]);
    handle.remove();
    expectNear([step(0.5).x, step(2).x], [0.75, 0]);
    for (const events of [started, stopped]) expect(events.map((e) => [e.rig, e.layer])).toEqual([["extra", layer]]);
  });

  test("fades out from where it is when removed early", () => {
    const { player, step } = withRig(at(1, fades));
    const handle = player.addRig("extra", layer);
    step(0.5);
    handle.remove();
    expectNear([step(0).x, step(2).x], [0.5, 0]);
  });

  test("takes the call's blend first", () => {
    const { player, step } = withRig(at(1, fades));
    player.addRig("extra", layer, { blend: linear(4) });
    expect(step(1).x).toBeCloseTo(0.25);
  });

  test("ends when its duration is over", () => {
    const { player, step } = withRig(at(1, { duration: 1 }));
    player.addRig("extra", layer);
    expectNear([step(0).x, step(0.9).x, step(0.2).x], [1, 1, 0]);
  });

  test("follows the asset's condition", () => {
    const { step } = withRig(at(1), { parameters: { on: false }, layers: { [layer]: [{ rig: "extra", when: "on" }] } });
    expectNear(
      [false, true, true, false, true].map((on) => step(0.1, { on }).x),
      [0, 1, 1, 0, 1],
    );
  });

  test("runs for its duration when its condition is a trigger", () => {
    const { player, step } = withRig(at(1, { duration: 1 }), {
      parameters: { hit: { type: "trigger" } },
      layers: { [layer]: [{ rig: "extra", when: "hit" }] },
    });
    for (let round = 0; round < 2; round++) {
      player.fire("hit");
      expectNear([step(0.1).x, step(0.8).x, step(0.2).x], [1, 1, 0]);
    }
  });

  test("may come from another asset, with parameters of its own", () => {
    const { player, step } = withRig(at(0));
    player.addRig("kick", layer, {
      asset: { parameters: { size: 1 }, rigs: { kick: at("size") } },
      parameters: { size: 7 },
    });
    expect(step().x).toBe(7);
  });
});

test.each(["global", "visual"] as const)("%s turns the picture and not the aim", (layer) => {
  const { system, player, step } = stage({
    rigs: { main: { nodes: [arm({ yaw: 30 })] }, turn: { nodes: [arm({ yaw: 75, length: 1, input: false })] } },
  });
  const origin = system.aimRay.origin.clone();
  player.addRig("turn", layer);
  step();
  expect(anglesOf(system.pose.rotation).yaw).toBeCloseTo(75);
  expectNear([system.controlYaw, anglesOf(system.controlRotation).yaw], [30, 30]);
  expectNear(system.aimRay.direction, [0.5, 0, Math.sqrt(3) / 2]);
  expectNear(system.aimRay.origin, origin);
});

test("each context has its own Base, which runs while its Main rigs have weight", () => {
  const lifted = (y) => ({ rigs: { main: at(0), up: { nodes: [move(0, y)] } }, layers: { base: ["up"] } });
  const { system, hero, step } = stage(lifted(2));
  system.push(lifted(10), { target: hero, blend: linear(1) });
  expectNear([step(0.5).y, step(0.5).y], [6, 10]);
});

test("an asset's Global rigs run only while it is on top", () => {
  const { system, hero, step } = stage({ rigs: { main: at(0), extra: at(1) }, layers: { global: ["extra"] } });
  expect(step().x).toBe(1);
  const menu = system.push({ rigs: { main: at(10) } }, { target: hero, blend: CUT });
  expect(step().x).toBe(10);
  menu.remove({ blend: CUT });
  expect(step().x).toBe(1);
});

test("an added Global rig reads its own context from under another, and goes with it", () => {
  const { system, player, step } = stage(
    { parameters: { size: 1 }, rigs: { main: at(0), extra: at("size + distance('enemy')") } },
    { targets: { enemy: new Actor(0, 0, 3) } },
  );
  player.addRig("extra", "global");
  system.push({ parameters: { size: 50 }, rigs: { main: at(10) } }, { target: new Actor(), blend: CUT });
  expect(step(0.1, { size: 2 }).x).toBe(15);
  player.remove();
  expect(step(0.1).x).toBe(10);
});
