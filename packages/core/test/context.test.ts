import { describe, expect, test } from "@jest/globals";
import { CameraAssetError } from "../src/index.js";
import {
  Actor,
  arm,
  armEnd,
  at,
  createEvaluator,
  CUT,
  expectDirection,
  expectNear,
  linear,
  mainRigs,
  move,
  rigOf,
  stage,
  switchable,
} from "./stage.js";

const orbit = (length = 4) => ({
  parameters: { height: 0 },
  ...rigOf(move(0, "height"), { type: "Lag", time: 0.2 }, arm({ length, minLength: 1 }), {
    type: "Lens",
    fov: "60 + target.speed",
  }),
});

/** Orbited to yaw 90, zoomed to half, and 2 m up. */
function orbited(options = {}) {
  const set = stage(orbit(), options);
  set.player.set("height", 2);
  set.system.look(90, 0);
  set.system.zoom(0.5);
  set.play(5);
  return set;
}

describe("reload", () => {
  test("keeps direction, zoom and parameters", () => {
    const { player, step } = orbited();
    player.reload(orbit(6));
    expectNear(step(5), [-3, 2, 0]);
    expect(player.get("height")).toBe(2);
  });

  test("with a broken asset throws, and the old one runs on", () => {
    const { player, step } = orbited();
    expect(() => player.reload(rigOf({ type: "Boom" }))).toThrow(CameraAssetError);
    expectNear(step(0.1), [-2, 2, 0]);
  });

  test("keeps a node's state", () => {
    const { system, player, hero, play } = orbited();
    const run = (seconds) => play(seconds, (_, dt) => (hero.position.z += 10 * dt));
    run(3);
    player.reload(orbit(6));
    run(0.01);
    expect(hero.position.z - system.pose.pivot.z).toBeCloseTo(2, 3);
  });

  test("keeps the director's state", () => {
    const asset = (x) => ({
      parameters: { go: { type: "trigger" } },
      director: {
        type: "StateMachine",
        initial: "one",
        states: { one: { rig: "A", next: [{ to: "two", when: "go" }] }, two: { rig: "B" } },
      },
      rigs: { A: at(0), B: at(x) },
    });
    const { player, step } = stage(asset(1));
    player.fire("go");
    step(1);
    player.reload(asset(2));
    expect(step(1).x).toBe(2);
  });

  test("takes the new default for a parameter whose type changed, and leaves a rig that is gone", () => {
    const { player, step, errors } = orbited();
    player.reload({ parameters: { height: "tall" }, rigs: { other: at(5) } });
    expect(player.get("height")).toBe("tall");
    step(0.1);
    expectNear(step(1), [5, 0, 0]);
    expect(errors).toEqual([]);
  });

  test("neither doubles nor drops the rigs on other layers", () => {
    const asset = (x) => ({ rigs: { main: at(0), own: at(x), added: at(10 * x) }, layers: { global: ["own"] } });
    const { player, step } = stage(asset(1));
    const handle = player.addRig("added", "visual");
    step(0.1);
    player.reload(asset(2));
    expect(step(0.1).x).toBe(22);
    handle.remove();
    expect(step(0.1).x).toBe(2);
  });
});

describe("setTarget", () => {
  test("blends to a new main target, keeping direction and zoom, with no spike in its speed", () => {
    const { system, player, step } = orbited();
    player.setTarget("target", new Actor(0, 0, 10).face(-45), { blend: linear(1) });
    for (let frame = 1; frame <= 10; frame++) {
      expectNear(step(0.1), [-2, 2, frame]);
      expect(system.pose.fov).toBeCloseTo(60, 6);
    }
  });

  test("reuses the rig of a target that still has weight", () => {
    const { system, player, hero, step } = orbited();
    const ally = new Actor(0, 0, 10);
    for (const target of [ally, hero, ally, hero]) {
      const before = step();
      player.setTarget("target", target);
      expectNear(step(), before);
      step(0.05);
    }
    expect(mainRigs(system).length).toBeLessThanOrEqual(2);
  });

  test("the camera goes on following when an enemy is disposed", () => {
    const enemy = new Actor(0, 0, 5);
    const director = {
      type: "PriorityQueue",
      entries: [{ rig: "free" }, { rig: "lock", priority: 1, when: "has('enemy')" }],
    };
    const { hero, step, errors } = stage(
      { director, rigs: { free: at(0), lock: at("distance('enemy')") } },
      { targets: { enemy } },
    );
    enemy.alive = false;
    expectNear(step(0), [5, 0, 0]);
    hero.position.y = 3;
    expectNear(step(1), [0, 3, 0]);
    expect(errors).toEqual([]);
  });
});

describe("addRig on main", () => {
  const asset = switchable(
    { A: at(1), B: at(2), C: at(3), brief: at(4, { duration: 1 }) },
    { transitions: [{ blend: CUT }] },
  );

  test("overrides the director, and the newest wins", () => {
    const { player, step } = stage(asset);
    const [older, newer] = ["B", "C"].map((rig) => player.addRig(rig, "main"));
    expect(step().x).toBe(3);
    newer.remove();
    expect(step().x).toBe(2);
    older.remove();
    expect(step().x).toBe(1);
  });

  test("gives way when its duration is over", () => {
    const { player, step } = stage(asset);
    player.addRig("brief", "main");
    expect([step(0).x, step(0.9).x]).toEqual([4, 4]);
    step(0.2);
    expect(step().x).toBe(1);
  });

  test("takes its asset, parameters, blend and orientation from the call", () => {
    const { system, player, step } = orbited();
    const ability = { parameters: { reach: 1 }, rigs: { scope: { nodes: [arm({ length: "reach" })] } } };
    player.addRig("scope", "main", {
      asset: ability,
      parameters: { reach: 7 },
      blend: linear(2),
      orientation: "reset",
    });
    step(0.5);
    expect(system.weight("scope")).toBeCloseTo(0.25);
    expectNear(step(2), [0, 0, -7]);
  });

  test.each([
    ["breif", "main", {}, /brief/],
    ["B", "globl", {}, /global/],
    ["B", "main", { blend: { type: "Linaer" } }, /Linear/],
    ["B", "main", { orientation: "kep" }, /keep/],
  ])("refuses %s on %s with %j", (rig, layer, options, message) => {
    const { player, step } = stage(asset);
    expect(() => player.addRig(rig, layer, options)).toThrow(message);
    expect(step(1).x).toBe(1);
  });
});

describe("the view", () => {
  test("is read with its yaw in the world", () => {
    const view = orbited({ hero: new Actor().face(30) }).player.getView()!;
    expectNear([view.yaw, view.pitch, view.length], [120, 0, 2]);
  });

  test.each(["world", "heading"])("is set with its yaw in the world, in %s space", (space) => {
    const { player, step } = stage(rigOf(arm({ space, minLength: 1 })), { hero: new Actor().face(30) });
    player.setView({ yaw: -100, pitch: 25, length: 6 });
    expectNear(step(), armEnd(6, -100, 25));
    player.setView({ pitch: 10 });
    expectNear(step(), armEnd(6, -100, 10));
  });

  test.each([false, true])("can be restored before the first update, with rightHanded %s", (rightHanded) => {
    const { system, player, hero, step } = orbited({ options: { rightHanded } });
    const [saved, position] = [player.getView()!, step()];
    player.remove();
    step();
    system.push(orbit(), { target: hero.face(77), parameters: { height: 2 } }).setView(saved);
    expectNear(step(), position);
  });

  test("refuses a number that is not finite", () => {
    const { system, player, step } = orbited();
    expect(() => player.setView({ yaw: 10, pitch: NaN })).toThrow(/pitch/);
    step();
    expectDirection(system, 90);
  });
});

test.each([
  ["the last context leaves the camera where it was", false, [5, 5], []],
  ["a context hands back to the one below", true, [5, 1], ["below"]],
])("removed by its own target, %s", (_, hasOther, places, rigs) => {
  const system = createEvaluator();
  if (hasOther) system.push({ rigs: { below: at(1) } }, { target: new Actor() });
  let isDead = false;
  const sample = () => (isDead && context.remove({ blend: CUT }), !isDead);
  const context = system.push({ rigs: { above: at(5) } }, { target: { sample } });
  system.update(0);
  isDead = true;
  expect([0, 1].map(() => (system.update(0.01), system.pose.position.x))).toEqual(places);
  expect(mainRigs(system)).toEqual(rigs);
});
